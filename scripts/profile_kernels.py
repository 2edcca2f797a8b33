"""Sets each kernel's instructions, counted by callgrind, beside its time, sampled by perf."""

import re
import subprocess
import sys
import tempfile
from collections import Counter

PERIOD_NS = 50_000
RUNS = 3
SHOWN = 40


def output_of(*command: str) -> str:
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout


def count_instructions(command: list[str], folder: str) -> Counter[str]:
    counts: Counter[str] = Counter()
    output_of("valgrind", "--tool=callgrind", f"--callgrind-out-file={folder}/counts", *command)
    report = output_of("callgrind_annotate", "--threshold=100", f"{folder}/counts")
    for count, name in re.findall(r"^ *([\d,]+) \(.*?\) +\S*:([\w.]+)", report, re.MULTILINE):
        counts[name] += int(count.replace(",", ""))
    return counts


def sample_nanoseconds(command: list[str], folder: str) -> Counter[str]:
    samples = f"{folder}/samples"
    output_of("perf", "record", "-e", "cpu-clock:u", "-c", str(PERIOD_NS), "-o", samples, *command)
    names = output_of("perf", "script", "-i", samples, "-F", "ip,sym").split("\n")
    return Counter({name: count * PERIOD_NS
                    for name, count in Counter(line.split()[-1] for line in names if line).items()})


def main(program: str, scene: str) -> None:
    with tempfile.TemporaryDirectory() as folder:
        command = [program, "run", scene, "--threads", "1", "-o", f"{folder}/##.png"]
        instructions = count_instructions(command, folder)
        times = sample_nanoseconds(command, folder)
        for _ in range(RUNS - 1):
            times &= sample_nanoseconds(command, folder)  # keeps each one's least
    print(f"{'':36}{'ms':>8}{'instructions a ns':>20}")
    for name, nanoseconds in times.most_common(SHOWN):
        print(f"{name:36}{nanoseconds / 1e6:8.1f}{instructions[name] / nanoseconds:20.1f}")


if __name__ == "__main__":
    main(*sys.argv[1:])
