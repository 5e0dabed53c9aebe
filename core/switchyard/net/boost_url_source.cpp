// Compiled in and hidden, so that a host can bring another Boost.
#include <boost/url/src.hpp>
