#pragma once

namespace switchyard::test {

/// Runs the suites away from the user's settings.
int runTests(int argc, char** argv);

}  // namespace switchyard::test
