"""The things in the catalog."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

Params = Mapping[str, int | str]

# Together, these files claim constant time.
GOALS = ("goal-constbranch", "goal-constindex")
STATUSES = (
    "broken",
    "withdrawn",
    "weakened",
    "below claim",
    "low",
    "doubtful",
    "no known break",
    "classical only",
    "unknown",
)


class Sizes(NamedTuple):
    pk: int
    sk: int
    sig: int


@dataclass(frozen=True)
class Security:
    status: str = "unknown"
    claim: str = ""
    evidence: str = ""
    sources: tuple[str, ...] = ()


@dataclass(frozen=True)
class Analysis:
    """What `analyze` needs of an Oil and Vinegar scheme. Sizes are sums of its params and of numbers."""

    q: str = "q"
    variables: str = "o + v"
    equations: str = "o"
    oil: str = "o"
    circulant: bool = False
    key_format: str = ""


class Extension(NamedTuple):
    """Flags in place of a back end's own, for a CPU with these further features."""

    flags: tuple[str, ...]
    features: tuple[str, ...]


@dataclass(frozen=True)
class Backend:
    """A folder of mq/ with a backend.toml."""

    name: str
    flags: tuple[str, ...]
    features: tuple[str, ...]
    architectures: tuple[str, ...]
    extensions: tuple[Extension, ...] = ()

    def is_for(self, abi: str) -> bool:
        return not self.architectures or abi in self.architectures

    def flags_for(self, features: frozenset[str]) -> tuple[str, ...]:
        usable = [each.flags for each in self.extensions if features.issuperset(each.features)]
        return usable[-1] if usable else self.flags


@dataclass(frozen=True)
class Package:
    """Code that is packaged for NIST or PQClean. Paths are relative to its scheme.toml."""

    sources: tuple[str, ...]
    exclude: tuple[str, ...]
    include: tuple[str, ...]


@dataclass(frozen=True)
class Implementation:
    name: str
    folder: Path
    backend: Backend | None = None
    architectures: tuple[str, ...] = ()
    claims_constant_time: bool = False
    package: Package | None = None

    @property
    def security_class(self) -> str:
        return "constbranchindex" if self.claims_constant_time else "timingleaks"


@dataclass(frozen=True)
class Family:
    """A folder in the shape of a SUPERCOP primitive. Without a scheme.toml, it is one set of its name."""

    name: str
    folder: Path
    implementations: tuple[Implementation, ...]
    outside: bool
    manifest: Path | None = None
    title: str = ""
    headline: str = ""
    macro_prefix: str = ""
    baseline: bool = False
    comparator: bool = False
    least_openssl: str = ""
    designers: tuple[str, ...] = ()


@dataclass(frozen=True, eq=False)
class ParameterSet:
    name: str
    label: str  # the name, made unique where outside code shares it
    family: Family
    description: str = ""
    params: Params = field(default_factory=dict)
    sizes: Sizes | None = None
    checksums: Mapping[str, str] = field(default_factory=dict)  # by "small" and "big"
    security: Security = Security()
    analysis: Analysis | None = None
    kat_name: str = ""
    defines: Params = field(default_factory=dict)
    own_implementations: tuple[Implementation, ...] = ()  # in place of the family's
    swept_from: str = ""  # the label of the set that --param varied
    swept_to: Mapping[str, int] = field(default_factory=dict)

    @property
    def temporary(self) -> bool:
        return bool(self.swept_from)

    @property
    def is_headline(self) -> bool:
        return self.name == self.family.headline

    @property
    def is_featured(self) -> bool:
        """Whether --quick runs it, and a bare run does so on every back end."""
        return self.is_headline and not self.family.comparator

    @property
    def targets(self) -> list["Target"]:
        return [
            Target(self, implementation)
            for implementation in self.own_implementations or self.family.implementations
        ]


@dataclass(frozen=True)
class Target:
    """One implementation of one set: a row of the tables."""

    set: ParameterSet
    implementation: Implementation

    def __str__(self) -> str:
        return f"{self.set.label}/{self.implementation.name}"

    @property
    def namespace(self) -> str:
        """SUPERCOP's prefix for every global symbol."""
        words = f"crypto_sign_{self.set.name}_{self.implementation.name}_{self.implementation.security_class}"
        return "".join(letter if letter.isascii() and letter.isalnum() else "_" for letter in words)
