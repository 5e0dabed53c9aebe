#include <switchyard/route/route.h>

#include <switchyard/route/trip.h>

namespace switchyard {

Route::Travel::Travel(const Route& route, Attributes attributes, const CallOptions& given) {
    static_assert(sizeof(detail::Trip) <= sizeof room);
    auto* trip = new (room.data()) detail::Trip{*route.state_, *route.resource_, attributes, given};
    itinerary = trip;
    options = &trip->options();
}

Route::Travel::~Travel() { std::destroy_at(static_cast<detail::Trip*>(itinerary)); }

Decision Route::decide(Attributes attributes, std::string_view key) const { return state_->decide(attributes, key); }

}  // namespace switchyard
