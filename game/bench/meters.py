"""Measures processor time and peak memory, on each platform."""

import ctypes
import sys
import time

# Processor time, which other programs do not inflate. Windows counts it only in steps of 16 ms.
clock = time.perf_counter if sys.platform == "win32" else time.thread_time

if sys.platform == "win32":

    class _MemoryCounters(ctypes.Structure):
        """PROCESS_MEMORY_COUNTERS, whose first size is the peak working set."""

        _fields_ = (("length", ctypes.c_uint32), ("faults", ctypes.c_uint32), ("sizes", ctypes.c_size_t * 8))

    def peak_bytes() -> int:
        counters, this_process = _MemoryCounters(), ctypes.c_void_p(-1)
        ctypes.windll.psapi.GetProcessMemoryInfo(
            this_process, ctypes.byref(counters), ctypes.sizeof(counters)
        )
        return int(counters.sizes[0])

else:
    import resource

    def peak_bytes() -> int:
        """The most memory that this process has had resident. macOS counts bytes, and Linux kilobytes."""
        return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024)
