#include "support/run_tests.h"

int main(int argc, char** argv) { return switchyard::test::runTests(argc, argv); }
