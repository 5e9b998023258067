#include <gtest/gtest.h>

#include "query/grade/claims.hpp"
#include "tests/support/outputs.hpp"
#include "tilebase/tilebase.hpp"

namespace tilebase::detail {
namespace {

/// The verdict for 103425786, and the text that was graded.
std::string extracted(std::string_view reply, MoveStyle style = MoveStyle::OfBlank) {
    const Grade grade =
        Tablebase().grade(Board::parse("103425786"), reply, {}, {.moves = style, .extract = true});
    return formatted("{} {}", to_string(grade.verdict), grade.answer.value_or("-"));
}

void expect_extracted(std::string_view expected, std::initializer_list<const char*> replies,
                      MoveStyle style = MoveStyle::OfBlank) {
    for (const char* reply : replies) {
        EXPECT_EQ(extracted(reply, style).substr(0, expected.size()), expected) << reply;
    }
}

TEST(Extract, TheLastMarkHoldsTheAnswer) {
    expect_extracted(
        "right DRD",
        {"Answer: UUU\nNo.\n<answer>DRD</answer> Done.", "Use <answer> tags.\n<ANSWER>\nDRD\n</ANSWER>",
         "<solution>First UUU. Path: DRD</solution>", "\\boxed{UUU}, no: $\\boxed{DRD}$",
         "```text\nDRD\n```\n```\n1 2 3\n4 5 6\n7 8 0\n```", "```\n1 0 3\n4 2 5\n7 8 6\nMoves: DRD\n```",
         "Plan: UUU\n#### DRD\n\n", "#### Final answer: DRD", "**Final Answer:**\n\nDRD\n\nThat is all.",
         "Route (3 moves): DRD", "Path: DRD, Cost: 3, Nodes expanded: 9", "Path: UUU\n### Answer\nDRD",
         "Path: UUU\nSo the answer is DRD. Check it.",
         "Path: DRD\nThe path is right.\nLegal moves: U, L\nTime to solution: 0.1", "Path: DRD\rNodes: 4\r"});
}

TEST(Extract, AnObjectsKeysAreLabels) {
    expect_extracted(R"(right "DRD")",
                     {R"({"moves": "DRD", "why": "easy"})", R"({"why": "not UUU", "answer": "DRD"})"});
}

TEST(Extract, WithNoMarkItIsTheLastBareRunOrALabelledCount) {
    expect_extracted("right DRD", {"UUU\nNo, rather\nDRD\nDepth: 7", "3\nDRD\n17",
                                   "path_to_goal: DRD\nDepth: 3", "DRD\n123456780"});
    expect_extracted("right 3", {"Nodes: 5\nDepth: 3\nMax depth: 9", "Nodes:\n5\nIt takes\n3",
                                 "The minimum number of moves is 3."});
    expect_extracted("right 1. D", {"Thus\n1. D\n\n2. R\n\n3. D", "Moves:\n1. D\n\n2. R\n\n3. D"});
    expect_extracted("unreadable",
                     {"I would go DRD, maybe.", "Options: DRD", "Possible moves:\nD\nR\nD", "Nodes: 3",
                      "1. U\n2. D (hm)\n3. D\n4. R\n5. D", "5\nD\nR\nD", "Nodes expanded\n3",
                      "Inversions:\n3", "Hamming distance: 3", "3\n1 0 3\n4 2 5\n7 8 6", "Exit code: -1"});
    expect_extracted("unfinished", {"Answer:", "<answer> </answer>"});
    expect_extracted("missing -", {"", " \n", "null"});
}

TEST(Extract, MovesOutrankACountThatIsTheirLength) {
    expect_extracted("illegal UUU", {"Path: UUU\nNumber of moves: 3", "Number of moves: 3\nUUU",
                                     "Answer: UUU (3 moves)", "path_to_goal: UUU\ncost_of_path: 3",
                                     "<answer>UUU\nMoves: 3</answer>", "Path: UUU Moves: 3"});
    expect_extracted("unreadable",
                     {"Path: UUUUU\nMoves: 3", "Moves: 3\nUUUUU", "UUU Moves: 3",
                      "path_to_goal: [Down, Down]\ncost_of_path: 3", "Path: DD\nTime: 0.1\nMoves: 3",
                      "Path: DDX\nTotal moves: 3", "Actions: D, D, Jump\nMoves: 3"});
    expect_extracted("right 3", {"Path: DRDUD\nNo, that is too long.\nAnswer: 3"});
    expect_extracted("right 2 5 6", {"Path: 2 5 6\nMoves: 3", "3\n2 5 6", "1 0 3\n4 2 5\n7 8 6\nPush\n2 5 6"},
                     MoveStyle::Number);
}

TEST(Extract, NoDraftStandsInForTheLastAnswer) {
    expect_extracted("unreadable",
                     {"Answer: DRD\nAnswer: no idea", "Answer: DRD\n<answer>DRD", "Answer: DRD\n\\boxed{DRD",
                      "Path: DRD\n```\nprint(x)\n```", "Answer: DRD or maybe: UUU",
                      "Answer: DRD\nThe answer is DDR, I think.", "Path: DRD\n### Final Answer\nI give up.",
                      "Answer: [Down, Right, Down,", "DRD\nThe answer is: banana", "<think>Answer: DRD",
                      "<think>Answer: DRD</think>Hm.", "Answer: DRD\n</think>\nHm.",
                      "Path: DRD\nSolution:\n```\n1 2 3\n4 5 6\n7 8 0\n```"});
    expect_extracted("right DRD", {"Answer: DRD\n<think>Answer: UUU",
                                   "<think>a</think>Answer: DRD<think>Answer: U</think>"});
}

TEST(Extract, AWeakMarkNeverOverrulesAnother) {
    expect_extracted("right", {"BFS path: DRD\nA* path: down, right, down",
                               "Failed path: RDD\nFinal answer: DRD", "Answer: DRD\nBFS moves: 3",
                               "Answer: DRD\nWhy this is the shortest path: no tile is wasted.",
                               "Answer: DRD\n\n1. Move 2 up\n2. Move 5 left\n3. Move 6 up",
                               "Answer: DRD\n\n1. Down\nThat frees the 2.\n2. Right\nNearly there.\n3. Down",
                               "Answer: DRD\nIt is impossible to do better."});
    expect_extracted(
        "unreadable",
        {"BFS path: RDD\nA* path: DRD", "Path 1: RDD\nPath 2: DRD\nMoves: 3",
         "Answer: DRD\nRevised answer: RDD", "Answer: DRD\nBFS moves: 5", "Answer: RDD\nPath (rejected): DRD",
         "Answer: RDD\nFailed path: DRD\nMoves: 3", "Answer: DRD\nHm.\nRDD",
         "Answer: DRD\nOn reflection, it is unsolvable.", "Answer: DRD\nThat was a slip. RDD",
         "Answer: 3\nWait, actually there is no solution."});
}

TEST(Extract, AnAnswerStandsClearInItsClauseAndSentence) {
    expect_extracted("right",
                     {"It is not 5, it is \\boxed{3}.", "So the 8-puzzle takes $1 + 2 = \\boxed{3}$ moves.",
                      "\\boxed{DRD} or equally \\boxed{D, R, D}", "Output: <answer>DRD</answer>",
                      "Here is the output:\n```\nDRD\n```", "No of moves: 3",
                      "Final answer: The best path is **DRD** (3 moves).",
                      R"({"why": "it must return", "answer": "DRD"})", "Playing DRD takes \\boxed{3} moves"});
    expect_extracted(
        "unreadable",
        {"It isn't \\boxed{3}", "It isn’t \\boxed{3}", "\\boxed{3} is wrong", "Either 5 or \\boxed{3}",
         "\\boxed{RDD}, or \\boxed{DRD}", "\\boxed{R, D, D} \\boxed{D, R, D}",
         "<answer>5</answer><answer>3</answer>", "\\boxed{DRD} takes 5 moves",
         "Playing RDD gives \\boxed{DRD}", "Is it \\boxed{3}?", "Write it like this: <answer>DRD</answer>",
         "<del>\\boxed{3}</del>", "The answer is not: 3"});
}

TEST(Extract, StepsAndCellsAreNoAnswer) {
    expect_extracted("unreadable -", {"103425786\nDRD\n123456780", "103425786\nDown\n123405786\nRight",
                                      "Now\n1 0 2\n3", "| 1 | 0 | 2 |\n| 4 | 5 | 6 |\n| 3"});
    expect_extracted(
        "right", {"1 0 3\n4 2 5\n7 8 6\n3", "103425786\nD\n123405786\nR\n123450786\nD\n123456780\nDepth: 3",
                  "Answer: DRD\nCheck:\nDown\n123405786\nRight\n123450786\nDown\n123456780"});
}

TEST(Extract, OfAChatOnlyTheAssistantsTurnsCount) {
    expect_extracted(
        "right",
        {R"([{"role": "user", "content": "Answer: UU"}, {"content": "It takes \\boxed{3}", "role": "assistant"}])",
         R"([{"role": "assistant", "content": "D"}, {"role": "user", "content": "U"}, {"role": "assistant", "content": "RD"}])",
         R"([{"role": "assistant", "id": 7, "content": [{"type": "text", "text": "DRD"}]}])",
         R"(["Answer: 3"])"});
    expect_extracted("unreadable", {R"([{"role": "user", "content": "DRD"}])",
                                    R"([{"role": "assistant", "reasoning": "DRD", "content": null}])"});
}

TEST(Extract, AnEchoedInstructionIsNeverRight) {
    std::mt19937 random(31);
    const Tablebase tables;
    const auto verdict = [&](const std::string& reply) {
        return tables.grade(Board::parse("213456780"), reply, {}, {.extract = true}).verdict;
    };
    for (int round = 0; round < 1000; ++round) {
        const std::string answer = formatted(
            fmt::runtime(one_of(
                {"<answer>{}</answer>", "$\\boxed{{{}}}$", "\n```\n{}\n```", "Answer: {}", "\n{}"}, random)),
            one_of({"-1", "unsolvable", "No solution"}, random));
        const auto form = one_of(
            {"If the puzzle cannot be solved, {0}: {1}", "For an unsolvable board, {0}: {1}",
             "Please {0} exactly this: {1}", "If there is no way, it is: {1}", "Your answer should be: {1}",
             "In case there is no way, it is: {1}", "When there is none, it is: {1}",
             "Format your answer like this: {1}", "For example: {1}"},
            random);
        const std::string before = chatter(random);
        const std::string after = "\n\n" + chatter(random);
        const std::string echo = formatted(
            "{}{}{}", before,
            formatted(fmt::runtime(form), one_of({"output", "write", "print", "return"}, random), answer),
            after);
        ASSERT_NE(verdict(echo), Verdict::Right) << echo;
        ASSERT_EQ(verdict(echo + "The parity is odd, so \\boxed{-1}."), Verdict::Right) << echo;
    }
}

TEST(Extract, AListGoesOnBelowWhileItIsOpen) {
    expect_extracted("right", {"{\n \"moves\": [\n  \"down\",\n  \"right\",\n  \"down\"\n ]\n}",
                               "Path: D,\nR, D", "Move: Down\nMove: Right\nMove: Down", "Nodes: 5 Moves: DRD",
                               "Path: [None, 'Down', 'Right', 'Down']", "Answer: 3 moves (DRD)",
                               "\x1B[1mPath:\x1B[0m DRD"});
    expect_extracted("unfinished", {"Path: [Down, Right, Down,\n Left, Up]"});
}

TEST(Extract, TheTurnsOfAGameAreJoined) {
    expect_extracted("right D R D", {R"(["\\boxed{U}? \"No\", \\boxed{D}", "Hm\nR", "<action>D</action>"])"});
    expect_extracted("unreadable", {R"(["Answer: UU", 3, "Answer: DRD"])", R"([{"content": "Answer: DRD"}])",
                                    R"(["D", "", "RD"])", R"(["DRD", "3"])", R"(["DRD", null])"});
}

TEST(Extract, TheShortCutsChangeNoAnswer) {
    std::mt19937 random(21);
    int answers = 0;
    for (int round = 0; round < 50'000; ++round) {
        std::string line;
        for (auto words = 1 + random() % 4; words > 0; --words) {
            line += one_of({"DRD",    "U",      "up",    "north",   "moveDown", "move",     "Step1", "1.",
                            "2:",     "5",      "12",    "5L",      "-1",       "moves",    "the",   "blank",
                            "no",     "isn't",  "valid", "path",    "solvable", "8-puzzle", "None",  "banana",
                            "\u2191", "\u2192", "<b>",   "\\text{", ",",        "is",       "#1"},
                           random);
            line += ' ';
        }
        const Notation notation{static_cast<MoveStyle>(round % 3), compact_side, Metric::Single, true};
        const Answer answer = read_unlabelled(line, notation);
        if (!answer.has_moves() && answer.kind != Answer::Kind::Distance) continue;
        ++answers;
        ASSERT_TRUE(may_be_an_answer(line, notation.style)) << line;
        if (contains(line, "None")) continue;
        // Only capitals take the short cut for letters.
        ASSERT_EQ(read_unlabelled(lowercase(line), notation).steps, answer.steps) << line;
    }
    EXPECT_GT(answers, 1250);
}

std::string reply_of(const Worked& worked, const Worked& draft, std::mt19937& random) {
    const auto layout = static_cast<int>(random() % move_layouts);
    const std::string line = spelled(worked, layout, false);
    const std::string lines = spelled(worked, layout, true);
    const std::string count = formatted("Number of moves: {}\n", worked.moves.size());
    const std::string thought = "Answer: " + spelled(draft, 0, false) + "\n";
    const std::string board = "```\n" + drawn(worked.boards[0], worked.shape, 0) + "```\n";
    if (random() % 8 == 0) {
        return "<think>" + thought + "</think>" + chatter(random) + "\n" + lines + "\n\n" + chatter(random);
    }
    const std::string before = chatter(random) +
                               one_of<std::string>({"", thought, board, thought + "</think>\n"}, random) +
                               chatter(random);
    const auto marked = one_of<std::string>(
        {"<answer>" + lines + "</answer>", "$\\boxed{" + line + "}$", "```\n" + lines + "\n```",
         "**Solution:** " + line, "Final plan:\n" + lines, "path = [" + line + "]"},
        random);
    return before + marked + "\n\n" + chatter(random) +
           one_of<std::string>({"", count, board, "<think>" + thought}, random);
}

TEST(Extract, ARightReplyIsRightInAnyLayoutAndWithOneMoveChangedNever) {
    std::mt19937 random(21);
    const Tablebase tables;
    const Rubric rubric{.any = true, .extract = true};
    for (int round = 0; round < 1500; ++round) {
        const Worked right(one_of<Shape>({{3, 3}, {2, 4}, {4, 4}, {5, 5}, {11, 11}}, random),
                           1 + static_cast<int>(random() % 14), random);
        Worked wrong = right;
        char& move = wrong.moves[random() % wrong.moves.size()];
        move = "DLRU"[(std::string_view("DLRU").find(move) + 1 + random() % 3) % 4];

        const std::string good = reply_of(right, wrong, random);
        const std::string bad = reply_of(wrong, right, random);
        const Grade grade = tables.grade(right.start(), good, {}, rubric);
        ASSERT_EQ(to_string(grade.verdict), "right") << good;
        ASSERT_NE(to_string(tables.grade(right.start(), bad, {}, rubric).verdict), "right") << bad;
        ASSERT_EQ(tables.grade(Board::parse("1 0/3 2"), good, {}, rubric).answer, grade.answer) << good;
    }
}

}  // namespace
}  // namespace tilebase::detail
