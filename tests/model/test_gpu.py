import dataclasses
import pickle
import re

import pytest

from model.errors import InputError, MissingFigureError
from model.gpu import Gpu, gpu_as_toml, gpu_ids, load_gpu
from model.hardware.figures import KINDS


@pytest.fixture
def own(tmp_path):
    def load(text, name="mine.toml"):
        (tmp_path / name).write_text(text, encoding="utf-8")
        return load_gpu(tmp_path / name)

    return load


def test_figures_are_in_base_units():
    gpu = load_gpu("A100")
    assert (gpu.id, gpu.short_name, gpu.memory_name, gpu.memory_kind) == ("a100", "A100", "HBM2", "HBM")
    assert (gpu.sms, gpu.clock, gpu.peak("BF16"), gpu.memory_bandwidth) == (108, 1.41e9, 312e12, 1555e9)
    assert (gpu.l2_size, gpu.smem_per_sm, gpu.memory_size) == (40 * 2**20, 164 * 1024, 40 * 10**9)
    assert load_gpu("rtx4090").memory_kind == "GDDR"


def test_every_figure_has_an_attribute():
    assert [name for name in KINDS if not hasattr(Gpu, name)] == []


@pytest.mark.parametrize("name", gpu_ids())
def test_stock_gpus_are_sourced_and_consistent(name):
    gpu = load_gpu(name)
    assert all(figure.status != "unsourced" and len(figure.source) > 10 for figure in gpu.figures.values())
    assert gpu.smem_per_sm - gpu.smem_per_block == 1024 * (gpu.compute_capability >= 8)
    assert gpu.notes == ()
    assert gpu.sms * gpu.fp32_lanes * 2 * gpu.clock == pytest.approx(gpu.peak_fp32, rel=0.01)


@pytest.mark.parametrize("name", gpu_ids())
def test_round_trips(name, own):
    gpu = load_gpu(name)
    assert {pickle.loads(pickle.dumps(gpu))} == {gpu}
    assert own(gpu_as_toml(gpu)) == dataclasses.replace(gpu, id="mine")


def test_awkward_names_and_values_round_trip(own):
    gpu = own(
        'extends = "b200"\nname = \'<b>&"\\ {{7*7}} 显卡\'\nclock = 1234567890.5\nsmem_per_block = 50001'
    )
    assert own(gpu_as_toml(gpu)) == gpu


def test_a_missing_figure_says_why_and_who_has_it():
    with pytest.raises(MissingFigureError, match=r"peak_fp8.*no such mode.*b200, gb200, h100, h200"):
        load_gpu("a100").peak("fp8")
    with pytest.raises(MissingFigureError, match=r"no published figure.*l2_latency.*a100"):
        load_gpu("l4").figure("l2_latency")


def test_extends_changes_only_what_is_given(own):
    gpu = own('extends = "H100"\nSMs = 114\nmemory-bandwidth = { value = "2.0 TB/s", source = "Datasheet" }')
    assert (gpu.sms, gpu.memory_bandwidth, gpu.l2_size) == (114, 2e12, load_gpu("h100").l2_size)
    assert (gpu.figures["sms"].status, gpu.figures["sms"].source) == ("unsourced", "mine.toml")
    assert gpu.figures["memory_bandwidth"].source == "Datasheet"
    assert load_gpu("h100").sms == 132


def test_figures_can_be_added_and_withdrawn(own):
    own('extends = "a100"\npeak_fp8 = "600 TFLOP/s"\npeak_int8 = "none"', "base.toml")
    gpu = own('extends = "base.toml"\nl2_bytes_per_clock = "unknown"')
    assert gpu.peak_fp8 == 600e12 and not gpu.has("l2_bytes_per_clock")
    assert gpu.unsupported == ("peak_fp4", "peak_int8", "tensor_memory")


def test_a_changed_gpu_does_not_pass_as_the_stock_one(own):
    changed = own('extends = "h100"\nsms = 114', "h100.toml")
    assert (changed.id, changed.short_name) == ("h100-custom", "modified H100")
    assert own('extends = "h100"\nname = "H100 PCIe"').short_name == "H100 PCIe"
    assert own('extends = "h100"').short_name == "H100"


def test_ids_are_safe_and_distinct_folder_names(own):
    ids = [own("sms = 4", name).id for name in ("My GPU's.toml", "...toml", "显卡.toml", "显存.toml")]
    assert len(set(ids)) == 4 and all(re.fullmatch(r"[a-z0-9][a-z0-9-]*", name) for name in ids)


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("clokc = 114", ":2: .*did you mean 'clock'"),
        ("sms = 0", ":2: sms cannot be 0: it must be 1 to"),
        ("sms = true", "expected a number"),
        ("clock = nan", "finite"),
        ("memory_bandwidth = 2000", "unit missing"),
        ('memory_bandwidth = "2 GHz"', "unknown unit"),
        ("warp_size = 64", "only covers"),
        ('banks = "unknown"', "banks cannot be"),
        ("compute_capability = 6.1", "must be 7.0"),
        ("compute_capability = 86", "must be 7.0"),
        ("compute_capability = 8.65", "multiple of 0.1"),
        ("warps_per_sm = 50", "multiple of 4"),
        ('smem_per_sm = "64 KB"', "smem_per_block .* is more than smem_per_sm"),
        ('sms = { value = 1, sorce = "x" }', "did you mean 'source'"),
        ('sms = { value = 1, status = "mesured" }', "did you mean 'measured'"),
        ('sms = { source = "x" }', "no value"),
        ("name = 4", "must be text"),
        ('name = "a\\u001b"', "control character"),
    ],
)
def test_bad_files_are_refused(own, line, reason):
    with pytest.raises(InputError, match=rf"mine\.toml.*{reason}"):
        own(f'extends = "h100"\n{line}\n')


def test_bad_references_are_refused(own):
    for text, reason in [
        ('extends = "mine.toml"', "circle"),
        ('extends = "h1OO"', "did you mean 'h100'"),
        ("", "describes no GPU"),
    ]:
        with pytest.raises(InputError, match=reason):
            own(text)
    with pytest.raises(InputError, match=r"cannot read absent\.toml"):
        load_gpu("absent.toml")


def test_peaks_that_are_not_given_follow_the_sms_and_the_clock(own):
    gpu = own('extends = "a6000"\nsms = 28\nclock = "1867 MHz"\npeak_int8 = "100 TOP/s"')
    assert gpu.peak_fp32 == pytest.approx(13.4e12, rel=0.002)
    assert gpu.peak_bf16 == pytest.approx(154.8e12 * 28 / 84 * 1867 / 1800, rel=0.001)
    assert (gpu.peak_int8, gpu.figures["peak_fp32"].status) == (100e12, "derived")
    (note,) = gpu.notes
    assert "mine.toml" in note and "peak_fp32 = 13.38 TFLOP/s" in note and "peak_int8" not in note


def test_the_capability_sets_what_the_file_does_not(own):
    gpu = own('extends = "a100"\ncompute_capability = 7.5\nblocks_per_sm = 12')
    assert (gpu.warps_per_sm, gpu.smem_per_sm, gpu.blocks_per_sm) == (32, 65536, 12)
    assert "peak_bf16" in gpu.unsupported and "assumed" in gpu.notes[0]
    assert "peak_fp8" not in own('extends = "a100"\ncompute_capability = 9.0').unsupported
    assert own('extends = "a100"\ncompute_capability = 8.6').peak_fp32 == pytest.approx(39e12, rel=0.01)


def test_files_that_the_table_cannot_settle_still_open(own):
    future = own('extends = "h100"\ncompute_capability = 14.0')
    assert future.warps_per_sm == 64 and "not known" in future.notes[0]
    roomy = own('extends = "a100"\ncompute_capability = 7.5\nsmem_per_block = "100 KB"')
    assert (roomy.smem_per_block, roomy.warps_per_sm) == (102_400, 32)


def test_each_blackwell_is_one_product():
    found = [(gpu.sms, gpu.peak_bf16, gpu.memory_size) for gpu in map(load_gpu, ("b200", "gb200"))]
    assert found == [(148, 2250e12, 180e9), (152, 2500e12, 186e9)]
