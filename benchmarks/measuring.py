"""Clocks, percentiles and the hardware."""

import platform
import re
import sqlite3
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import psutil


def print_hardware():
    info = Path("/proc/cpuinfo")
    named = info.exists() and re.search(r"model name\s*: (.*)", info.read_text())
    print(
        f"{named[1] if named else platform.machine()}, {psutil.cpu_count()} cores, "
        f"{psutil.virtual_memory().total / 2**30:.0f} GB; {platform.system()}, "
        f"Python {platform.python_version()}, SQLite {sqlite3.sqlite_version}; "
        f"load {psutil.getloadavg()[0]:.1f} at the start\n"
    )


def seconds(work, *arguments, **options):
    started = time.perf_counter()
    work(*arguments, **options)
    return time.perf_counter() - started


def percentile_ms(times, percent):
    return 1000 * sorted(times)[min(len(times) - 1, len(times) * percent // 100)]


def spread(times):
    named = {"median": 50, "p95": 95, "p99": 99, "worst": 100}
    figures = (f"{name} {percentile_ms(times, percent):.1f}" for name, percent in named.items())
    return f"{', '.join(figures)} ms (n = {len(times):,})"


def at_once(work, people):
    """Each person's times from `work(person)`, in one list."""
    with ThreadPoolExecutor(len(people)) as pool:
        return [time for times in pool.map(work, people) for time in times]


def words_a_second(people, duration):
    """How fast people can `tag_next` together, when none of them pauses."""
    started = time.perf_counter()

    def tag(person):
        while time.perf_counter() < started + duration:
            yield seconds(person.tag_next)

    return len(at_once(lambda person: list(tag(person)), people)) / (time.perf_counter() - started)


def show(name, figure):
    print(f"{name:<52}{figure}", flush=True)
