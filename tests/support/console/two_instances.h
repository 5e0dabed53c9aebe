#pragma once

#include "support/console/console.h"
#include "support/sample_service.h"

namespace switchyard::test {

/// The window on two instances of the sample service.
struct TwoInstances {
    TwoInstances() {
        console.watch(one.url, one.token);
        console.watch(two.url, two.token);
        EVENTUALLY_COMPARE(console.cell("checkout/inventory", Console::Column::Instances), "2 of 2");
    }

    SampleService one{"one"};
    SampleService two{"two"};
    Console console;
};

}  // namespace switchyard::test
