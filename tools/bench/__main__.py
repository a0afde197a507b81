"""Prints the figures, and writes them to build/bench.json."""

import json
import os
import warnings
from pathlib import Path
from tempfile import TemporaryDirectory

from companion.service.interpreter import put_presses_first
from tools.bench import process
from tools.bench.growth import growth, long_journals
from tools.bench.matches import play_matches

OUTPUT = Path(__file__).parents[2] / "build" / "bench.json"
TARGETS = {
    "bytes_vs_luma": 0.35,
    "bytes_vs_floor": 1.75,
    "frame_cpu_vs_luma": 0.25,
    "latency_mean_vs_baseline": 0.4,
    "latency_p99_vs_baseline": 0.8,
    "slow_sync_latency_mean_vs_baseline": 0.4,
    "slow_sync_latency_p99_vs_baseline": 0.8,
    "ready_10x": 1.3,
    "action_10x": 1.3,
    "written_10x": 1.3,
    "rss_mb": 70,
}


def processor_ticks() -> tuple[int, int]:
    """Since the boot: those that a virtual machine's host gave to others, and all of them."""
    ticks = [int(word) for word in Path("/proc/stat").read_text().split()[1:9]]
    return ticks[-1], sum(ticks)


def measure() -> dict[str, float]:
    load = os.getloadavg()[0]
    # Beside the output, because a temporary folder may be in RAM, where saving costs nothing.
    with TemporaryDirectory(dir=OUTPUT.parent) as name, TemporaryDirectory() as short:
        scratch = Path(name)
        stolen_before, all_before = processor_ticks()
        figures, matches = play_matches(scratch)
        stolen_after, all_after = processor_ticks()
        figures["stolen_percent"] = 100 * (stolen_after - stolen_before) / (all_after - all_before)
        folders = long_journals(scratch)
        figures["export_peak_mb"] = process.exporting(folders[-1].parent)
        figures |= growth(folders, matches[0])
        figures |= process.after_matches(scratch, [line for match in matches for line in match])
        figures["first_frame_ms"] = process.first_frame(Path(short)) * 1e3
    return figures | {"load_before": load, "load_after": os.getloadavg()[0]}


def main() -> None:
    warnings.simplefilter("ignore", DeprecationWarning)
    put_presses_first()
    OUTPUT.parent.mkdir(exist_ok=True)
    figures = measure()
    figures = {key: round(figures[key], 3) for key in (*TARGETS, *figures)}
    OUTPUT.write_text(json.dumps(figures, indent=2) + "\n")
    for key, value in figures.items():
        verdict = ""
        if key in TARGETS:
            verdict = f"at most {TARGETS[key]:<5} {'met' if value <= TARGETS[key] else 'MISSED'}"
        print(f"{key:<36}{value:>12,}  {verdict}")
    print("\nWire times and the slow sync are modelled. Time spent holding a key is left out.")


main()
