"""The words by which headers name roles."""

import re
from dataclasses import dataclass

from accudoc.loaders.units import suffix_unit, unit_in


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


# "perf" is the hardware in one file and the model in the next, so it names neither.
REFERENCE = _words(
    "reference ref expected actual actuals real hardware hw truth ground groundtruth gt true golden exact silicon "
    "native theoretical"
)
ESTIMATE = _words(
    "estimate estimates estimated estimation est predicted predict prediction predictions pred preds forecast "
    "projected projection fitted approx approximate approximation "
    "simulated simulation simulator sim emulated model modeled modelled"
)
MEASURED = _words("measured measurement measurements meas observed obs profiled experimental empirical")
IDEAL = _words("reference ref expected theoretical true truth golden exact")  # beside these, "measured" is the estimate
SIDES = REFERENCE | ESTIMATE | MEASURED
MAY_HOLD_NAMES = _words("model hardware hw simulator silicon")
# These name a side only where another column names the other one.
WEAK_REFERENCE = _words("target targets label labels")
WEAK_ESTIMATE = _words("analytical analytic calculated computed")

ERROR = _words("error err errors ape mape")
RELATIVE = _words("% pct percent percentage rel relative ape mape")
DIFFERENCE = _words("diff difference delta deviation dev")
DECOY = ERROR | DIFFERENCE | _words("accuracy residual ratio speedup")
SPREAD = _words("uncertainty std stddev stdev sd sigma stderr ci")
LOW, HIGH = _words("min low lower lo"), _words("max high upper hi")
STATISTIC = LOW | HIGH | _words("mean avg median")
OF_THE_TOOL = _words("wall host elapsed runtime time seconds speed rate params parameters layers id version")
FILLER = _words("value values val")
TOOL = _words("model modelname method approach technique scheme series")  # candidates, if they share their references

# In order of preference. A header matches as a whole.
KEYS = {
    "architecture": "architecture arch microarchitecture uarch machine system platform "
    "host hostname processor device gpu cpu",
    "group": "group metric quantity counter event statistic stat",
    "test": "test testname testcase benchmark benchmarkname bench workload application app program kernel kernelname "
    "name case key",
    "candidate": "candidate tool simulator predictor estimator build",
    "run": "run runid runnumber repeat repetition rep replicate trial",
    "unit": "unit units",
    "version": "version toolversion commit revision",
    "date": "date timestamp datetime",
}
SCALE = _words("scale scalingfactor scalefactor wafactor")
PARAMETER = _words(
    "variant size sizes n m k threads thread nthreads cores procs proc nprocs np processes ranks nodes gpus "
    "freq frequency batch batchsize "
    "stride length width dim input"
)
COMMENTARY = _words("note notes comment comments remark remarks description desc source log url index idx row")

_WORD = re.compile(r"[A-Z]+(?![a-z])\d*|[A-Z]?[a-z]+\d*|\d+|%|[^\W\d_]+")
_BRACKET = re.compile(r"[(\[]\s*(in\s+)?([^()\[\]]*)[)\]]", re.IGNORECASE)


@dataclass(frozen=True)
class Heading:
    words: tuple[str, ...]  # in lower case, without the unit
    unit: str
    rest: str  # as written, without the unit and the words that name a side

    @property
    def joined(self) -> str:
        return "".join(self.words)

    @property
    def subject(self) -> frozenset[str]:
        return frozenset(self.words) - SIDES - FILLER

    def has(self, words: frozenset[str]) -> bool:
        return not words.isdisjoint(self.words)


def heading(name: str) -> Heading:
    unit = ""
    for bracket in _BRACKET.finditer(name):
        if SIDES.isdisjoint(word.lower() for word in _WORD.findall(bracket[2])) and (
            unit := unit_in(bracket[2]) or (bracket[2].strip() if bracket[1] else "")
        ):
            name = name[: bracket.start()] + name[bracket.end() :]
            break
    last = re.search(r"(?<=\w)(?:\s+in\s+|\s*/\s+|[ _.-]+)([^\s_.-]+)\s*$", name)
    if not unit and last and (unit := unit_in(last[1]) if "/" in last[1] else suffix_unit(last[1])):
        name = name[: last.start()]
    rest = _WORD.sub(lambda word: "\0" if word[0].lower() in SIDES | FILLER else word[0], name)
    rest = re.sub(r"[\s_.:/(\[-]*\0[\0\s_.:/)\]-]*", " ", rest).strip()
    rest = rest.strip("()[] ") if rest.count("(") != rest.count(")") or rest.startswith("(") else rest
    return Heading(tuple(word.lower() for word in _WORD.findall(name)), unit, rest)
