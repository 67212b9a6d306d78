"""One step of a language model's decoding: the memory that it needs, and its most tokens a second."""

import re
from collections.abc import Iterator
from typing import Literal

from pydantic import Field

from model.errors import choose
from model.gpu import Gpu
from model.mechanics.language_model import Shape, ShapeParams, shape_of, stock_models
from model.mechanics.uneven import ceil_div, cut
from model.quantity import Count
from model.topic import Frozen, Trace
from model.topics.quant import matrix_bytes

ELEMENT_BYTES = 2
BITS = {"bf16": 16, "fp16": 16, "int8": 8, "int4": 4}
MOST_LAYER_STATES = 40
OWN_SHAPE = ("family", "layers", "d_model", "heads", "d_ff", "vocab")
PLAIN_WORD = re.compile(r"GPT|[A-Z]?[a-z]*")
LONGEST_PLAIN_NAME, MOST_PLAIN_WORDS, MOST_PLAIN_DIGITS = 24, 5, 4

Cause = Literal["weights", "cache", "arithmetic"]


class Params(ShapeParams):
    model: str = Field("llama-3-8b", description=f"A stock model: {', '.join(stock_models())}")
    batch: Count = Field(1, ge=1, le=2**16, description="Sequences that each get a token in the step")
    context: Count = Field(4096, ge=1, le=2**24, description="Tokens that each sequence has so far")
    weights: Literal["bf16", "fp16", "int8", "int4"] = Field(
        "bf16", description="How the layers' matrices are stored"
    )


class Result(Frozen):
    """The times are estimates of the least possible. `kv_bytes` is for all layers and all sequences.

    A step reads `read_weight_bytes`, which leaves out the embedding, of which it needs one row a token.
    Its time is `limiting_bytes` over the bandwidth, plus `limiting_flops` over the peak.
    """

    parameters: int
    weight_bytes: int
    kv_bytes: int
    step_time: float
    tokens_per_second: float
    fits: bool
    bound: Literal["hbm", "compute"]
    slowest: Cause
    causes: tuple[tuple[Cause, float], ...]  # the time for which each is the limit, the longest first
    shape: Shape
    spoken_name: str | None  # None if the shape's name cannot be read aloud
    weight_bits: int
    layer_weight_bytes: int
    read_weight_bytes: int
    kv_bytes_per_token: int
    memory_size: int
    largest_batch: int  # that fits
    fitting_bits: int | None  # the widest weights that fit, with this batch and context
    fitting_weight_bytes: int | None
    bandwidth: float
    peak: float
    flops: int
    limiting_bytes: int
    limiting_flops: int
    layer_time: float
    sequence_tokens_per_second: float


class State(Frozen):
    """Running totals of a step, as it goes through the layers and then the output matrix."""

    phase: Literal["start", "layers", "output"] = "start"
    layers: int = 0
    weight_bytes: int = 0
    kv_bytes: int = 0
    time: float = 0


Run = Trace[Params, Result, State]


def run(gpu: Gpu, params: Params) -> Run:
    shape, bits, batch = _shape(params), BITS[params.weights], params.batch
    peak, bandwidth = gpu.peak(gpu.half_engine), gpu.memory_bandwidth
    layer_bytes = _packed(shape, bits) + ELEMENT_BYTES * shape.layer_vectors
    output = shape.vocab * shape.d_model
    read = shape.layers * layer_bytes + ELEMENT_BYTES * (output + shape.norm)
    stored = _stored(shape, bits)
    per_token = 2 * shape.kv_heads * shape.head_dim * ELEMENT_BYTES  # in one layer
    cached = shape.layers * params.context - shape.window_layers * max(params.context - shape.window, 0)
    kv_bytes = batch * cached * per_token
    # Each part takes the longer of its reading and its arithmetic; one part waits for another.
    parts = {
        "layers": (shape.layers * layer_bytes, 2 * batch * shape.layers * shape.layer_weights),
        "cache": (kv_bytes, 4 * batch * cached * shape.heads * shape.head_dim),
        "output": (read - shape.layers * layer_bytes, 2 * batch * output),
    }
    times = {name: max(size / bandwidth, flops / peak) for name, (size, flops) in parts.items()}
    waiting = [name for name, (size, _) in parts.items() if times[name] == size / bandwidth]
    causes: dict[Cause, float] = {"weights": 0, "cache": 0, "arithmetic": 0}
    for name, time in times.items():
        causes[("cache" if name == "cache" else "weights") if name in waiting else "arithmetic"] += time
    step_time = sum(times.values())
    room = gpu.memory_size - kv_bytes
    fitting = max((each for each in BITS.values() if _stored(shape, each) <= room), default=None)
    result = Result(
        parameters=shape.parameters,
        weight_bytes=stored,
        kv_bytes=kv_bytes,
        step_time=step_time,
        tokens_per_second=batch / step_time,
        fits=stored + kv_bytes <= gpu.memory_size,
        bound="compute" if causes["arithmetic"] > step_time / 2 else "hbm",
        slowest=max(causes, key=lambda cause: causes[cause]),
        causes=tuple(sorted(causes.items(), key=lambda each: -each[1])),
        shape=shape,
        spoken_name=_spoken_name(shape.name),
        weight_bits=bits,
        layer_weight_bytes=layer_bytes,
        read_weight_bytes=read,
        kv_bytes_per_token=shape.layers * per_token,
        memory_size=gpu.memory_size,
        largest_batch=max(gpu.memory_size - stored, 0) // (cached * per_token),
        fitting_bits=fitting,
        fitting_weight_bytes=_stored(shape, fitting) if fitting else None,
        bandwidth=bandwidth,
        peak=peak,
        flops=sum(flops for _, flops in parts.values()),
        limiting_bytes=sum(size for name, (size, _) in parts.items() if name in waiting),
        limiting_flops=sum(flops for name, (_, flops) in parts.items() if name not in waiting),
        layer_time=(times["layers"] + times["cache"]) / shape.layers,
        sequence_tokens_per_second=1 / step_time,
    )
    return Trace(
        params, result, tuple(_states(result)), _notes(gpu, params, result), ["model"] * _is_own(params)
    )


def _packed(shape: Shape, bits: int) -> int:
    """The bytes of one layer's matrices, with their scales."""
    return sum(sum(matrix_bytes(inputs, outputs, bits)) for inputs, outputs in shape.matrices)


def _stored(shape: Shape, bits: int) -> int:
    unpacked = shape.parameters - shape.layers * shape.layer_weights
    return ELEMENT_BYTES * unpacked + shape.layers * _packed(shape, bits)


def _spoken_name(name: str) -> str | None:
    """A size that follows a version goes first, because "Llama 3 8B" is heard as "Llama 38B"."""
    return re.sub(r"^(.*\d) ([\d.]+B)$", r"the \2 \1", name) if _is_plain(name) else None


def _is_plain(name: str) -> bool:
    """A few words and short numbers, such as Llama 3.2 1B or gpt2-large."""
    words = re.split(r"\d\.\d|[\d -]", name, flags=re.A)
    short = len(name) <= LONGEST_PLAIN_NAME and sum(map(str.isdigit, name)) <= MOST_PLAIN_DIGITS
    return short and 0 < sum(map(bool, words)) <= MOST_PLAIN_WORDS and all(map(PLAIN_WORD.fullmatch, words))


def _is_own(params: Params) -> bool:
    return all(dict(params)[name] for name in OWN_SHAPE)


def _shape(params: Params) -> Shape:
    if _is_own(params):
        return shape_of(ShapeParams(name="your model"), params)
    stock = stock_models()[choose("model", params.model, stock_models())]
    changed = shape_of(stock, params).model_dump(exclude={"name"}) != shape_of(stock).model_dump(
        exclude={"name"}
    )
    return shape_of(stock, ShapeParams(name=f"modified {stock.name}" if changed else None), params)


def _notes(gpu: Gpu, params: Params, result: Result) -> Iterator[str]:
    if not result.fits:
        needed = (result.weight_bytes + result.kv_bytes) / 1e9
        has = f"the {gpu.name} has {gpu.memory_size / 1e9:.1f}"
        yield f"it needs {needed:,.1f} GB, and {has}; the times are as if it fitted"
    if result.weight_bits < 16:
        yield f"the layers' matrices are {params.weights}; the embedding, output and cache stay 16-bit"


def _states(result: Result) -> Iterator[State]:
    yield State()
    layers = result.shape.layers
    for group in cut(layers, ceil_div(layers, MOST_LAYER_STATES)):
        yield State(
            phase="layers",
            layers=group.stop,
            weight_bytes=group.stop * result.layer_weight_bytes,
            kv_bytes=result.kv_bytes * group.stop // layers,
            time=group.stop * result.layer_time,
        )
    yield State(
        phase="output",
        layers=layers,
        weight_bytes=result.read_weight_bytes,
        kv_bytes=result.kv_bytes,
        time=result.step_time,
    )
