// Every route by which a text is read gives what the plain reader does: skeletons, kernels, pipes and
// threads.
#include <gtest/gtest.h>

#include "tests/support/dialects.hpp"
#include "tests/support/records.hpp"
#include "tests/support/tables.hpp"
#include "tests/support/transcript.hpp"

namespace tilebase::detail {
namespace {

/// For the reader that has no buffer.
std::string_view unmarked(std::string_view text) { return text.substr(text.starts_with("\uFEFF") ? 3 : 0); }

TEST(Batch, TakesEveryDialectAlsoAfterABadLine) {
    std::mt19937 random(4);
    for (int round = 0; round < 2; ++round) {
        for (const Writing& dialect : dialects) {
            Writing spoiled = dialect;
            for (int i = 0; i < 30; ++i) spoiled.head += dialect.record;
            spoiled.head += "1 ? 3\n\n";
            const std::string text = write_in(spoiled, random_boards(2000, random), random);
            const Transcript fast = transcribe(text);
            EXPECT_GT(fast.repeated, 1500U) << text.substr(0, 100);
            EXPECT_GT(fast.puzzles.size(), fast.boards().size());
            EXPECT_EQ(fast, read_directly(unmarked(text)));
        }
    }
}

TEST(Batch, GivesTheAnswersAndMessagesOfThePlainReaderOnSpoiledText) {
    std::mt19937 random(5);
    for (int round = 0; round < 6; ++round) {
        for (const Writing& dialect : dialects) {
            std::string text = write_in(dialect, random_boards(400, random), random);
            spoil(text, 2 * round, random);
            SCOPED_TRACE(text);
            const Cuts cuts = [&] { return 1 + random() % 20000; };
            const Transcript listed = transcribe(text, {}, {cuts});
            ASSERT_EQ(listed, read_directly(unmarked(text)));
            const Route unlisted{.cuts = cuts, .simd = round % 2 == 0, .needs_boards = false};
            ASSERT_EQ(transcribe(text, {}, unlisted).distances, listed.distances);
        }
    }
}

/// For transcripts that are too long to print.
std::string first_difference(const Transcript& one, const Transcript& other) {
    if (one == other) return "";
    const std::array texts{one.text(), other.text()};
    const std::size_t same = std::ranges::mismatch(texts[0], texts[1]).in1 - texts[0].begin();
    const std::size_t line = texts[0].rfind('\n', same) + 1;
    return texts[0].substr(line, 300) + "\n\n" + texts[1].substr(line, 300);
}

/// Numbers of every small width, and often ones that could mean something: a board, a size or a missing tile.
std::string with_numbers(std::string_view pattern, std::mt19937& random) {
    const std::array<std::string_view, 14> telling{"1230",     "0123", "3012", "103425786", "123456780",
                                                   "12345678", "103",  "425",  "786",       "100",
                                                   "3",        "2",    "0",    "9"};
    std::string text;
    for (const char c : pattern) {
        if (c == '#') {
            const std::string_view special = telling[random() % telling.size()];
            const unsigned limit = std::array{10U, 100U, 100U, 10'000U}[random() % 4];
            text += random() % 8 == 0 ? std::string(special) : formatted("{}", random() % limit);
        } else if (c == '~') {
            text += std::array{"easy", "hard", "easy", "week 3", "goal", "snail", "", "nan"}[random() % 8];
        } else if (c == '&') {
            text += fill_in("@@@@@@@@@", random_board({}, random), 0);
        } else {
            text += c;
        }
    }
    return text;
}

TEST(Batch, SkeletonsGiveWhatThePlainReaderDoesWhateverTheNumbersSay) {
    const std::vector<Writing> writings{
        {"", "#,&,~\n"},
        {"id,puzzle,goal\n", "#,&,#\n"},
        {"id,start,goal\n", "#,&,&\n"},
        {"rows,cols,board,note\n", "#,#,&,~\n"},
        {"", "{\"id\": #, \"size\": #, \"board\": \"&\"}\n"},
        {"", "{\"board\": \"&\", \"target\": \"#\"}\n"},
        {"[", R"({"k#": #, "board": "&"},)"},
        {"", "Case #: &\n"},
        {"", "Board: & Cost: #\n"},
        {"", "Case #:\n&\n"},
        {"", "size: #\n&\n"},
        {"", "#x#:\n&\n"},
        {"", "#/# & ~\n"},
        {"", "# & #\n"},
        {"", "#\n@ @ @\n@ @ @\n@ @ @\n"},
        {"", "#,@,@,@,@,@,@,@,@,@\n"},
        {"", "#,@ @ @ @ @ @ @ @ @\n"},
        {"", "Case #: @ @ @ @ @ @ @ @ @\n"},
        {"", "&,#.#\n"},
        {"", "& &\n"},
        {"", "&\n&\n"},
    };
    std::mt19937 random(9);
    std::uint64_t repeated = 0;
    std::uint64_t puzzles = 0;
    for (const Writing& writing : writings) {
        for (const bool pairs : {false, true}) {
            std::string text = writing.head;
            for (const Board& board : random_boards(4000, random)) {
                text += fill_in(with_numbers(writing.record, random), board, 0);
            }
            spoil(text, 20, random);
            const Transcript fast = read_directly(text, {.pairs = pairs}, no_cut, true);
            ASSERT_EQ(first_difference(fast, read_directly(text, {.pairs = pairs})), "") << writing.record;
            repeated += fast.repeated;
            puzzles += fast.boards().size();
        }
    }
    EXPECT_GT(repeated, puzzles / 2);
}

TEST(Batch, SkeletonsLeaveNumbersThatMatterOnlyTogether) {
    struct Case {
        Writing usual;
        std::string odd;
        ReadOptions options;
    };
    const std::vector<Case> cases{
        {{"target,cost,size,board\n", "777?,5555,3,@@@@@@@@@\n"}, "1023,6217,2,103425786\n", {}},
        {{"", "seed 9777777?, width: 5:\n@@@@@@@@@\n"}, "seed 37125640, width: 4:\n103425786\n", {}},
        {{"", "@@@@@@@@@,99999999?.5\n"}, "867254301,103425786.0\n", {.lines = true}},
        {{"", "@@@@@@@@@,9.1111111?e+03\n"}, "867254301,3.58174602e+08\n", {.lines = true}},
        {{"1000,103425786\n", "777?,@@@@@@@@@\n"}, "1000,103425786\n", {.header = true}},
    };
    std::mt19937 random(10);
    for (const auto& [usual, odd, options] : cases) {
        std::string text = usual.head;
        for (int i = 0; const Board& board : random_boards(1200, random)) {
            std::string record = usual.record;
            std::ranges::replace(record, '?', static_cast<char>('0' + i % 10));
            text += ++i == 1000 ? odd : fill_in(record, board, 0);
        }
        EXPECT_EQ(first_difference(read_directly(text, options, no_cut, true), read_directly(text, options)),
                  "");
    }
}

TEST(Batch, SkeletonsThatFitFewRecordsAndThenAllChangeNoAnswer) {
    std::mt19937 random(12);
    std::string text = "id,puzzle\n";
    for (int i = 0; const Board& board : random_boards(60'000, random)) {
        std::string id = "usual";
        if (++i % 10 != 0) std::ranges::generate(id, [&] { return static_cast<char>('f' + random() % 16); });
        text += fill_in(id + ",@@@@@@@@@\n", board, 0);
    }
    for (const Board& board : random_boards(30'000, random)) text += fill_in("usual,@@@@@@@@@\n", board, 0);
    const Transcript fast = read_directly(text, {}, no_cut, true);
    EXPECT_GT(fast.repeated, 0U);
    EXPECT_EQ(first_difference(fast, read_directly(text, {})), "");
}

TEST(Batch, SkeletonsTakeASpacedBoardBesideALabelOrAnId) {
    std::mt19937 random(11);
    for (const char* record :
         {"$,@ @ @ @ @ @ @ @ @\n", "Case $: @ @ @ @ @ @ @ @ @\n", "Board: @ @ @ @ @ @ @ @ @\n"}) {
        EXPECT_GT(transcribe(write_in({"", record}, random_boards(3000, random), random)).repeated, 2000U)
            << record;
    }
}

Transcript read_as_file(std::string_view text, const ReadOptions& options, const Route& route) {
    const MemoryFile file(text);
    FileSource source{File(file.path())};
    return transcribe(source, options, route);
}

/// Enough for several slices.
std::string long_text(const Writing& dialect, std::size_t size, std::mt19937& random) {
    return write_in(dialect, random_boards(size / dialect.record.size(), random), random);
}

TEST(Slices, ThreadsReadAFileAsOneReaderDoesSpoiledOrNot) {
    std::mt19937 random(6);
    for (int round = 0; const Writing& dialect : dialects) {
        const int faults = round % 2 == 0 ? 300 : 0;
        std::string text = long_text(dialect, 400'000, random);
        spoil(text, faults, random);
        const ReadOptions options{.pairs = ++round % 3 == 0};
        const Transcript threaded = read_as_file(text, options, {.threads = 2 + round % 4});
        ASSERT_EQ(first_difference(threaded, read_directly(unmarked(text), options)), "") << dialect.record;
        ASSERT_TRUE(faults > 0 || threaded.workers > 2) << dialect.record;
    }
}

TEST(Slices, ThreadsWithKernelsGiveTheDistancesOfOneReader) {
    std::mt19937 random(7);
    for (const char* record : {"@@@@@@@@@\n", "3\n@ @ @\n@ @ @\n@ @ @\n\n"}) {
        std::string text = long_text({"", record}, 1'500'000, random);
        spoil(text, 20, random);
        const Transcript threaded = read_as_file(text, {}, {.needs_boards = false, .threads = 3});
        EXPECT_GT(threaded.workers, 2);
        EXPECT_GT(threaded.repeated, threaded.distances.size() / 2);
        EXPECT_TRUE(threaded.distances == transcribe(text).distances) << record;
    }
}

TEST(Slices, ASkeletonThatTakesAllIsNeverLearnedAgain) {
    std::mt19937 random(13);
    for (const char* record : {"@@@@@@@@@\n", "@ @ @\n@ @ @\n@ @ @\n"}) {
        const std::string text = long_text({"", record}, 3'000'000, random);
        const Transcript read = read_as_file(text, {}, {.needs_boards = false});
        EXPECT_LT(read.distances.size() - read.repeated, 200U) << record;
    }
}

TEST(Slices, ThreadsHandBackALongLineAndARecordThatNeedsANewPlan) {
    std::mt19937 random(8);
    std::string text;
    for (const std::string& odd : {std::string(200'000, 'n'), std::string(2 * record_limit, '7'),
                                   std::string("Start: 283104765 Goal: snail")}) {
        text += unmarked(long_text({"", "$,@@@@@@@@@,hard\n"}, 400'000, random));
        text += odd + "\n";
    }
    text += unmarked(long_text({"", "Start: @@@@@@@@@ Goal: snail\n"}, 400'000, random));
    const Transcript threaded = read_as_file(text, {}, {.threads = 3});
    EXPECT_GT(threaded.workers, 4);
    EXPECT_EQ(first_difference(threaded, read_directly(text)), "");
}

TEST(Slices, NoThreadsReadBoardsThatMustBeSearchedFor) {
    std::string text;
    for (int i = 0; i < 30'000; ++i) text += "123456789ABCDE0F\n";
    const Transcript read = read_as_file(text, {}, {.threads = 3});
    EXPECT_EQ(read.boards().size(), 30'000U);
    EXPECT_EQ(read.workers, 1);
}

/// Fields that change their kind from record to record, so that the first records may mislead.
std::string fickle_file(std::size_t records, std::mt19937& random) {
    const std::vector<Template> forms{
        {Template::Syntax::Table, "a,b\n", "@,&\n"},
        {Template::Syntax::Table, "id,puzzle,solved\n", "$,@,&\n"},
        {Template::Syntax::Table, "input,target\n", "@,&\n"},
        {Template::Syntax::Table, "", "$,@,&\n"},
        {Template::Syntax::Text, "", "before: @ after: &\n"},
        {Template::Syntax::Text, "", "@\t&\n"},
        {Template::Syntax::Json, "", "{\"x\": @, \"target\": &}\n"},
        {Template::Syntax::Json, "", "{\"state\": @, \"next\": &}\n"},
    };
    const Template& form = random() % 2 == 0 ? pick_from(forms, random) : pick_from(templates, random);
    std::vector<Values> all = random_values(records, {}, true, pick_from(styles, random), random);
    for (std::size_t which = 0; which < 2; ++which) {
        const auto odds = 1 + random() % 4;
        for (Values& values : all) {
            if (odds > 1 && random() % odds == 0) {
                values.texts[which] = pick_from(std::array{"", "7", "DRD", "123456780", "None"}, random);
            }
        }
    }
    return write_in(form, all);
}

TEST(Routes, APipeCutAnywhereGivesTheFilesAnswersWhateverItsFirstRecordsHold) {
    std::mt19937 random(6);
    for (int round = 0; round < 1500; ++round) {
        const std::string text = fickle_file(round % 100 == 0 ? 2 * first_records : 1 + random() % 6, random);
        const ReadOptions options{.pairs = round % 4 == 0};
        const Transcript file = transcribe(text, options);
        const Transcript piped = transcribe(text, options, {[&] { return 1 + random() % 60; }, true});
        ASSERT_EQ(piped, file) << text;
    }
}

TEST(Routes, AFileGivesTheSameOnAnyThreads) {
    std::mt19937 random(7);
    int shared = 0;
    for (int round = 0; round < 6; ++round) {
        // Long stretches of one layout, for the kernels, among others that change what is stated.
        std::string text = round % 3 == 0 ? "0,1,2\n" : "";
        while (text.size() < 400'000) {
            const std::array<std::string, 5> parts{fickle_file(50, random), "0,1,2\n3,4,5\n6,7,8\n",
                                                   "2x3\n412503\n", "3x2\n412503\n", "412503\n"};
            const std::string& part = parts[round % 3 == 0 ? 1 : random() % parts.size()];
            for (std::size_t size = 0; size < 30'000; size += part.size()) text += part;
        }
        const ReadOptions options{.header = round % 3 == 0};
        const Transcript plain = read_directly(text, options);
        for (const int threads : {1, 4}) {
            const Transcript read = read_as_file(text, options, {.threads = threads});
            ASSERT_TRUE(read == plain) << "round " << round << ", threads " << threads;
            shared += read.workers > 1 ? 1 : 0;
        }
    }
    EXPECT_GT(shared, 3);
}

}  // namespace
}  // namespace tilebase::detail
