import pytest


@pytest.fixture
def read(folder):
    """Writes a file and gives its statistics, having checked that the settings of `inspect` give the same."""

    def statistics(content, *options, name="t.csv", by="architecture,group"):
        folder.write(name, content)
        found = folder.stats(name, *options, "--by", by)
        shown = folder.ok("inspect", name, *options).out
        pinned = folder.write("pinned.toml", shown[shown.index("[[source]]") :])
        assert type(folder)(pinned).stats("--by", by) == found
        return found

    return statistics


@pytest.fixture
def refusal(folder):
    def message(content, *options, name="t.csv"):
        folder.write(name, content)
        return folder.refused("stats", name, *options)

    return message
