from support import TIDY


def test_a_test_whose_values_went_is_lost_and_one_with_all_new_cases_is_not_comparable(folder):
    folder.write("a.csv", TIDY)
    folder.write("b.csv", TIDY.replace(",110", ",").replace(",180", ",").replace("triad,", "triad,1"))
    said = " ".join(folder.ok("diff", "a.csv", "b.csv").out.split())
    assert "Zen/L2/copy lost (no estimate)" in said
    assert "Zen/L2/triad not comparable" in said
