// Words for the parts of a question, in messages and checkpoints. Stored checkpoints are matched by
// the text of describe(), so it must never change.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "cyclodice/relabel.hpp"
#include "roll/linear_form.hpp"
#include "split/basis.hpp"

namespace cyclodice::relabel {

/// "d6" or "d{1,2:2,3..5}".
std::string describe(const tree::Runs& faces);

/// "2d6 + d8 + 3", whatever the order of the terms.
std::string describe(const tree::PlainSum& sum);

/// Any other target, by its factors.
std::string describe(const algebra::IrreducibleFactors& factors, const Integer& least,
                     std::uint64_t stride);

/// The options that differ from the defaults, as on the command line, each after a space. A count
/// adds the limit and the shard itself.
std::string describe(const RelabelOptions& options, const std::vector<tree::FairDice>& given);

/// "5 x 7 ways can't give probabilities in 36ths".
std::string describe_wrong_ways(const std::map<Integer, Integer>& dice_by_faces,
                                const split::Basis& target);

}  // namespace cyclodice::relabel
