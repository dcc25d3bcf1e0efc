#include "cyclodice/table.hpp"

#include "solve/listing.hpp"

namespace cyclodice {

struct Table::State : solve::Listing {
  using Listing::Listing;
};

Table::Table(const Roll& roll, unsigned digits, const Context& context)
    : state_(std::make_unique<State>(roll, digits, context)) {}
Table::Table(Table&&) noexcept = default;
Table& Table::operator=(Table&&) noexcept = default;
Table::~Table() = default;

const Integer& Table::total() const { return state_->total; }
const Integer& Table::omitted() const { return state_->omitted; }
const Integer& Table::omitted_below() const { return state_->omitted_below; }
std::int64_t Table::first() const { return state_->first(); }
std::int64_t Table::last() const { return state_->last(); }
bool Table::next(Outcome& row) { return state_->next(row); }
void Table::rewind() { state_->rewind(); }

}  // namespace cyclodice
