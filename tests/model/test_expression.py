import random
import shutil
import subprocess
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from model.errors import InputError
from model.reading.expression import Expression

OPERATORS = ["+", "-", "*", "&", "|", "^", "<", "<=", ">", ">=", "==", "!=", "&&", "||"]


def of_lane(text):
    return Expression(text, ["lane"], {})


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("-7 / 2", -3),
        ("-7 % 2", -1),
        ("7 % -2", 1),
        ("1 << 2 + 1", 8),
        ("lane & 1 == 0", 0),
        ("3 > 2 > 1", 0),
        ("2 && 3", 1),
        ("010 + 0x10 + 0b10 + 1u", 27),
        ("static_cast<int>(lane) + int(lane) + min(lane, 2) * max(lane, 2)", 24),
        ("lane < 8 ? 1 : 1 / 0", 1),
        ("0 && 1 / 0 || !0", 1),
        ("~lane", -7),
        ("lane % warpSize;", 6),
        ("+".join(["lane"] * 32), 192),
    ],
)
def test_c_rules(text, expected):
    assert of_lane(text).evaluate({"lane": 6}) == expected


def random_expression(rng, depth):
    """Few brackets, so that precedence decides."""
    if depth == 0:
        return rng.choice(["lane", "lane", str(rng.randrange(10))])
    a, b = (random_expression(rng, depth - 1) for _ in range(2))
    return rng.choice(
        [
            *[f"{a} {rng.choice(OPERATORS)} {b}" for _ in range(4)],
            f"({a} - {b}) {rng.choice('/%')} {rng.choice([-5, -2, 3, 7])}",
            f"(({a}) {rng.choice(['<<', '>>'])} 1 + 1)",
            f"{rng.choice('-~!')}({a})",
            f"({a} ? {b} : -lane)",
        ]
    )


@pytest.mark.skipif(not shutil.which("cc"), reason="needs a C compiler")
def test_agrees_with_a_c_compiler(tmp_path):
    rng = random.Random(0)
    texts = [random_expression(rng, 3) for _ in range(200)]
    prints = "".join(f'printf("%lld\\n", (long long)({text}));\n' for text in texts)
    source = (
        f"#include <stdio.h>\nint main(void) {{ for (long long lane = 0; lane < 32; lane++) {{{prints}}} }}"
    )
    program = tmp_path / "check"
    subprocess.run(["cc", "-w", "-fwrapv", "-x", "c", "-", "-o", program], input=source.encode(), check=True)
    expected = [int(line) for line in subprocess.check_output([program]).split()]
    expressions = [of_lane(text) for text in texts]
    assert [
        expression.evaluate({"lane": lane}) for lane in range(32) for expression in expressions
    ] == expected


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("lan", "did you mean 'lane'"),
        ("threadIdx.y", r"'threadIdx.y' \(choose from"),
        ("1 / (lane - 6)", "divides by zero at lane = 6"),
        ("1 << 9999999", "shifts by"),
        ("(1 << 62) * 4", "overflows"),
        ("lane ** 2", "in C, use"),
        ("lane // 2", "in C, use /"),
        ("lane < 4 and lane > 1", "use &&"),
        ("lane = 3", "=="),
        ("lane * 1.5", "not a 64-bit integer"),
        ("exit(1)", "may hold only"),
        ("lane++", "may hold only"),
        ("1) + (2", "unbalanced"),
        ("1; int y = 2", "cannot contain ';'"),
        ("", "not a C integer expression"),
        ("(" * 99 + "1" + ")" * 99, "deep"),
        ("!" * 499 + "1", "deep"),
        ("1+" * 999 + "1", "longer than"),
    ],
    ids=lambda value: value[:20],
)
def test_refusals_give_the_reason(text, reason):
    with pytest.raises(InputError, match=reason):
        of_lane(text).evaluate({"lane": 6})


TOKENS = [
    *OPERATORS,
    *"()?:./%~!=",
    "lane",
    "1",
    "09",
    "1e3",
    "int",
    "sizeof",
    "struct",
    "unsigned",
    "->",
    "<<",
]


@settings(derandomize=True, deadline=None, max_examples=400)
@given(st.lists(st.sampled_from(TOKENS), max_size=8).map(" ".join) | st.text(max_size=12))
def test_any_text_gives_an_integer_or_an_input_error(text):
    with suppress(InputError):
        assert type(of_lane(text).evaluate({"lane": 3})) is int
