"""The baseline under accidents, merges and other commands."""

import shutil
import subprocess
from concurrent.futures import ThreadPoolExecutor

import pytest
from daily import ALL, LABEL, RATE, TOTAL
from products import ENGINE, coppice, coppice_json


def layers(shop):
    return [path for path in shop.baseline.glob("*/*") if path.is_dir()]


def test_a_due_test_that_did_not_run_stays_due(shop):
    shop.edit("main/Cart", "price * count", "count * price")
    shop.edit("main/Tax", "price / 10", "price * 2 / 20")
    result = shop.test(command=shop.command("-c=shop.TaxTest"))
    assert (result["tests"], result["still_due"]) == ([RATE], 1)
    assert shop.ran() == {TOTAL}


@pytest.mark.parametrize("death", ["Runtime.getRuntime().halt(3)", "System.exit(3)"])
def test_a_jvm_that_dies_between_rows_clears_nothing(shop, death):
    rows = f"""static java.util.stream.IntStream rows() {{
        return java.util.stream.IntStream.of(1, 2).peek(n -> {{ if (n == 2 && Tax.on(0) == 0) {death}; }});
    }}"""
    shop.edit("test/CartTest", "@ParameterizedTest @ValueSource(ints = {1, 2, 3})",
              f'{rows} @ParameterizedTest @MethodSource("rows")')  # fmt: skip
    assert TOTAL in shop.ran(status=3)
    assert TOTAL in shop.ran(status=3)


def test_two_runs_at_once(shop):
    shop.edit("main/Cart", "price * count", "count * price")
    with ThreadPoolExecutor() as pool:
        results = list(pool.map(lambda _: shop.ran(), range(2)))
    assert results[0] | results[1] == {TOTAL}
    assert shop.ran() == set()


def test_replaced_layers_go(shop):
    for number in range(3):
        shop.edit("main/Cart", "price * count", f"(price * count + {number} - {number})")
        assert shop.ran() == {TOTAL}
    assert len(layers(shop)) == 2
    assert shop.test("--all")["missed"] == [] and len(layers(shop)) == 1


@pytest.mark.parametrize("damage", ["flip", "empty", "text"])
def test_a_damaged_one_runs_everything_and_heals(shop, damage):
    (file,) = shop.baseline.rglob("*.coppice")
    data = bytearray(file.read_bytes())
    data[len(data) // 2] ^= 0xFF
    file.write_bytes({"flip": data, "empty": b"", "text": b"<<<<<<< HEAD\n"}[damage])
    result = shop.test()
    assert set(result["tests"]) == ALL and ("damaged" in result["said"] or damage == "empty")
    assert shop.ran() == set()


def test_a_later_releases_baseline_is_left_alone(shop):
    (shop.baseline / "coppice-baseline").write_text("coppice baseline 99\n")
    assert "version 99" in coppice("test", "--", "true", cwd=shop.root, status=2).stderr


def test_shards_add_up_and_a_failure_wins(fresh_shop, tmp_path):
    shards = [fresh_shop.copy(tmp_path / name) for name in ("one", "two", "three", "merged")]
    check = 'assertFalse(new java.io.File("/".concat(System.getProperty("user.dir")), "jammed").exists());'
    for shard in shards:
        shard.edit("test/CartTest", "void label() {", f"void label() {{ {check}")
    (shards[0].root / "jammed").touch()
    shards[0].test(command=shards[0].command("-c=shop.CartTest"), status=1)
    shards[1].test(command=shards[1].command("-c=shop.CartTest"))
    shards[2].test(command=shards[2].command("-c=shop.TaxTest"))
    merged = shards.pop()
    for shard in shards:
        shutil.copytree(shard.baseline, merged.baseline, dirs_exist_ok=True)
    result = merged.test("--ignore", "jammed")
    assert result["reasons"] == {LABEL: "it failed"}
    assert merged.ran() == set()


def test_a_recording_seeds_it(fresh_shop, tmp_path):
    shop = fresh_shop.copy(tmp_path / "shop")
    coppice("record", "-o", "night", "--order", "both", "--", *shop.command(), cwd=shop.root)
    shop.edit("main/Cart", "price * count", "count * price")
    assert shop.ran("--from", "night") == {TOTAL}
    assert shop.ran("--from", "night") == set()


def test_other_commands_read_it_only_when_it_is_named(shop):
    shop.edit("main/Cart", "price * count", "count * price")
    assert shop.ran() == {TOTAL}
    for arguments in ["show"], ["reduce", ".coppice"]:
        assert "recording" in coppice(*arguments, cwd=shop.root, status=2).stderr
    assert coppice_json("show", shop.baseline, cwd=shop.root)["total_tests"] == 5
    assert set(coppice_json("prioritize", shop.baseline, cwd=shop.root)["tests"]) == ALL
    shop.edit("main/Tax", "price / 10", "price * 2 / 20")
    assert coppice_json("select", shop.baseline, "-o", "due.plan", cwd=shop.root)["tests"] == [RATE]
    assert "Tax.on(int) changed" in coppice("explain", "due.plan", RATE, shop.baseline, cwd=shop.root).stdout


def test_its_hotspots_do_not_count_a_test_without_production_code_as_always_due(shop):
    shop.write("test/ATest", "class ATest { @Test void plain() {} }")
    shop.compile("test")
    assert shop.ran() == {"shop.ATest#plain"}
    assert coppice_json("show", "--hotspots", shop.baseline, cwd=shop.root)["always"] == []


def test_it_keeps_out_of_version_control(shop):
    subprocess.run(["git", "init", "-q"], cwd=shop.root, check=True)
    subprocess.run([ENGINE, "test", "--baseline", "cache/tests", "--", "true"], cwd=shop.root, check=True)
    untracked = subprocess.check_output(["git", "status", "--porcelain"], cwd=shop.root, text=True)
    assert untracked.split() == ["??", "src/", "??", "target/"]
