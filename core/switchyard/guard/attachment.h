#pragma once

#include <switchyard/guard/report.h>

namespace switchyard::detail {

/// A pattern that is built on a guard, such as a cache. It follows the resource's policy and adds to its report.
/// It is called with no lock of the resource held.
class Attachment {
public:
    virtual ~Attachment() = default;
    virtual void policyChanged() = 0;
    virtual void addTo(ResourceReport& report) = 0;
};

}  // namespace switchyard::detail
