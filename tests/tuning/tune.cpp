// Fits the weights of the beam's score, and prints query/quick/weights.cpp. docs/quick.md says how.
#include <cmath>
#include <iostream>

#include "query/quick/beam.hpp"
#include "query/quick/score.hpp"
#include "tests/tuning/jumbles.hpp"
#include "tests/tuning/plain_score.hpp"

namespace tilebase::detail::quick {
namespace {

constexpr int term_count = group::end;
using Vector = std::vector<double>;

/// How one set is fitted: from an earlier set, in rounds of so many boards of these shapes.
struct Course {
    std::size_t after;
    std::vector<Shape> shapes;
    std::uint32_t width;
    int rounds, boards;
};

Weights rounded(const Vector& weights) {
    Weights whole;
    std::ranges::transform(weights, whole.begin(), [](double weight) {
        return static_cast<std::int16_t>(std::lround(std::clamp(weight, -8000.0, 8000.0)));
    });
    return whole;
}

/// The moves to two boards of the last layer, each drawn with odds that fall by e for each `odds_points`.
std::array<Path, 2> draw_rivals(const Layer& layer, std::mt19937& random) {
    int least = 0;
    for (const Points score : layer.scores) least = std::min(least, excess(score, layer.scores[0]));
    Vector sums;
    double sum = 0;
    for (const Points score : layer.scores) {
        sum += std::exp(static_cast<double>(least - excess(score, layer.scores[0])) / odds_points);
        sums.push_back(sum);
    }
    const auto draw = [&] {
        const auto found =
            std::ranges::lower_bound(sums, sum * std::ldexp(static_cast<double>(random()), -32));
        return layer.path_to(static_cast<std::uint32_t>(found - sums.begin()));
    };
    return {draw(), draw()};
}

/// Logistic regression by Newton's method: of the boards in a layer, which one leads to the solution?
class Fit {
public:
    /// Solves a board, and compares some boards along the solution with their rivals.
    void observe(Jumble jumble, const Weights& weights, std::uint32_t width, std::mt19937& random) {
        std::vector<std::array<Path, 2>> layers;
        const auto watch = [&](const Layer& layer) {
            if (random() % 6 == 0 && layer.scores.size() >= 8) layers.push_back(draw_rivals(layer, random));
        };
        const auto go_on = [](std::uint64_t) { return true; };
        const Path path = search_beam(jumble, weights, width, go_on, watch);
        Jumble end = jumble;
        for (const Move move : path) end.play(move);
        // Just before a stall, the best board is only the one that the present weights like.
        const std::size_t doubtful = end.distance() == 0 ? 0 : 10;
        const Terms terms(jumble);
        std::size_t depth = 0;
        for (const auto& [first, second] : layers) {
            if (first.size() + doubtful > path.size()) break;
            while (depth < first.size()) jumble.play(path[depth++]);
            const auto terms_after = [&](const Path& moves) {
                Jumble other = jumble;
                const std::size_t shared =
                    std::mismatch(moves.begin(), moves.end(), path.begin()).first - moves.begin();
                for (std::size_t at = depth; at > shared; --at) other.play(opposite(path[at - 1]));
                for (std::size_t at = shared; at < depth; ++at) other.play(moves[at]);
                std::vector<std::int64_t> sums(term_count);
                count_terms(terms, other, sums);
                return sums;
            };
            compare(terms_after(Path(path.begin(), path.begin() + std::ssize(first))), terms_after(first),
                    terms_after(second));
        }
    }

    /// Takes half a Newton step, or less if that would be a long one, and starts the next round.
    void improve(Vector& weights) {
        remembered_ += samples_;
        Vector matrix = curvature_;
        for (double& entry : matrix) entry *= samples_ / remembered_;
        // A weak pull to 0 keeps rare terms in hand.
        constexpr double ridge = 3.0 / 4096;
        for (int i = 0; i < term_count; ++i) {
            matrix[i * term_count + i] = matrix[i * term_count + i] * 1.001 + 4 * ridge;
            slope_[i] -= ridge * weights[i] * (i < group::way ? 0.01 : 1);
        }
        const Vector step = solved(matrix, slope_);
        const double length =
            std::sqrt(std::inner_product(step.begin(), step.end(), slope_.begin(), 0.0) / samples_);
        for (int i = 0; i < term_count; ++i) weights[i] += step[i] / (2 * std::max(1.0, length));
        for (double& entry : curvature_) entry *= 0.6;
        remembered_ *= 0.6;
        std::ranges::fill(slope_, 0);
        samples_ = 0;
    }

private:
    using Sums = std::vector<std::int64_t>;

    /// The rivals' mean estimates the layer's, and their difference its covariance.
    void compare(const Sums& winner, const Sums& first, const Sums& second) {
        Vector spread(term_count);
        for (int i = 0; i < term_count; ++i) {
            slope_[i] += static_cast<double>(first[i] + second[i] - 2 * winner[i]) / (2 * odds_points);
            spread[i] = static_cast<double>(first[i] - second[i]) / odds_points;
            for (int k = 0; spread[i] != 0 && k <= i; ++k) {
                curvature_[i * term_count + k] += spread[i] * spread[k] / 2;
            }
        }
        ++samples_;
    }

    /// By Cholesky's method, from the lower half of the matrix.
    static Vector solved(Vector matrix, Vector x) {
        const auto row = [&](int i) { return &matrix[i * term_count]; };
        for (int i = 0; i < term_count; ++i) {
            for (int k = 0; k <= i; ++k) {
                const double rest = row(i)[k] - std::inner_product(row(i), row(i) + k, row(k), 0.0);
                row(i)[k] = i == k ? std::sqrt(rest) : rest / row(k)[k];
            }
            x[i] = (x[i] - std::inner_product(row(i), row(i) + i, x.begin(), 0.0)) / row(i)[i];
        }
        for (int i = term_count - 1; i >= 0; --i) {
            for (int k = i + 1; k < term_count; ++k) x[i] -= row(k)[i] * x[k];
            x[i] /= row(i)[i];
        }
        return x;
    }

    Vector slope_ = Vector(term_count);
    /// Earlier rounds count too, less and less.
    Vector curvature_ = Vector(term_count * term_count);
    double samples_ = 0;
    double remembered_ = 0;
};

/// The mean of the weights over the later half of the rounds.
Vector follow(const Course& course, Vector weights) {
    std::mt19937 random(1);
    Fit fit;
    Vector mean(term_count);
    const int averaged = course.rounds / 2;
    for (int round = 0; round < course.rounds; ++round) {
        for (int board = 0; board < course.boards; ++board) {
            const Shape shape = course.shapes[board % course.shapes.size()];
            // Most goals have their blank in a corner.
            const int blank_home = random() % 5 == 0 ? static_cast<int>(random() % shape.cells()) : 0;
            fit.observe(random_jumble(shape, blank_home, random), rounded(weights), course.width, random);
        }
        fit.improve(weights);
        for (int i = 0; round + averaged >= course.rounds && i < term_count; ++i) {
            mean[i] += weights[i] / averaged;
        }
    }
    return mean;
}

void print(const Weights& weights) {
    std::string line = "    {";
    for (const int weight : weights) {
        const std::string word = std::to_string(weight) + ",";
        if (line.size() + word.size() > 108) std::cout << std::exchange(line, "     ") << '\n';
        line += word;
    }
    std::cout << line << "},\n" << std::flush;
}

void tune() {
    // The first course starts from Manhattan distance, squared distance and conflicts. Its set only starts
    // others, which are in the order of `weight_set_of`.
    const std::array<Course, weight_set_count + 1> courses{{
        {0, {{6, 6}}, 200, 12, 60},
        {1, {{5, 5}, {5, 5}, {5, 5}, {4, 5}}, 300, 10, 250},
        {1, {{6, 6}, {7, 7}}, 200, 10, 150},
        {3, {{9, 9}, {10, 10}, {10, 10}, {8, 12}}, 100, 18, 40},
        {4, {{12, 12}, {14, 14}, {18, 18}, {14, 24}, {20, 20}}, 40, 20, 10},
        {1, {{2, 8}, {2, 10}, {3, 7}, {3, 10}}, 100, 10, 160},
        {6, {{2, 20}, {2, 40}, {3, 20}, {3, 40}, {4, 25}}, 50, 14, 20},
    }};
    std::vector<Vector> sets{Vector(term_count)};
    sets[0][group::travel + 3] = sets[0][group::conflict] = 60;
    sets[0][group::travel + 9] = 150;
    std::cout
        << "// Written by scripts/tune. Do not edit.\n#include \"query/quick/beam.hpp\"\n\n"
           "namespace tilebase::detail::quick {\n\n// clang-format off\nconst WeightSets weight_sets{{\n";
    for (const Course& course : courses) {
        sets.push_back(follow(course, sets[course.after]));
        if (sets.size() > 2) print(rounded(sets.back()));
    }
    std::cout << "}};\n// clang-format on\n\n}  // namespace tilebase::detail::quick\n";
}

}  // namespace
}  // namespace tilebase::detail::quick

int main() { tilebase::detail::quick::tune(); }
