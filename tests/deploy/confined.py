"""Runs Python, with the given arguments, under a seccomp filter built from the systemd unit's own lines."""

import ctypes
import errno
import os
import re
import socket
import subprocess
import sys
from pathlib import Path

UNIT = (Path(__file__).parents[2] / "deploy" / "fusefuda.service").read_text()
ALLOW, KILL_PROCESS, FAIL_WITH = 0x7FFF0000, 0x80000000, 0x00050000
EQUALS = 4
ADDRESS_FAMILIES = 64

seccomp = ctypes.CDLL("libseccomp.so.2")
seccomp.seccomp_init.restype = ctypes.c_void_p


class Comparison(ctypes.Structure):
    _fields_ = (
        ("argument", ctypes.c_uint),
        ("operator", ctypes.c_int),
        ("value", ctypes.c_uint64),
        ("unused", ctypes.c_uint64),
    )


def setting(name):
    return re.search(rf"^{name}=(.*)", UNIT, re.M)[1].split()


def system_calls(names):
    """A name that starts with @ is one of systemd's groups, which hold calls and further groups."""
    calls = {name for name in names if name[0] != "@"}
    if groups := set(names) - calls:
        listing = subprocess.check_output(["systemd-analyze", "syscall-filter", *groups], text=True)
        calls |= system_calls(re.findall(r"^ +([@\w-]+)$", listing, re.M))
    return calls


def load(otherwise, rules):
    """Each rule is an action, a call and, if it matters, the value of the call's first argument."""
    context = ctypes.c_void_p(seccomp.seccomp_init(otherwise))
    for action, call, *first in rules:
        # Negative numbers stand for calls that this architecture lacks.
        if (number := seccomp.seccomp_syscall_resolve_name(call.encode())) >= 0:
            tests = (Comparison * len(first))(*(Comparison(0, EQUALS, value) for value in first))
            assert seccomp.seccomp_rule_add_array(context, action, number, len(first), tests) == 0
    assert seccomp.seccomp_load(context) == 0


if __name__ == "__main__":
    calls = system_calls(setting("SystemCallFilter"))
    families = {getattr(socket, name) for name in setting("RestrictAddressFamilies")}
    refusals = [
        (FAIL_WITH | errno.EAFNOSUPPORT, "socket", family)
        for family in range(ADDRESS_FAMILIES)
        if family not in families
    ]
    # RestrictNamespaces refuses clone3, whose flags a filter cannot read.
    load(ALLOW, [*refusals, (FAIL_WITH | errno.ENOSYS, "clone3")])
    load(KILL_PROCESS, [(ALLOW, call) for call in calls])
    os.execv(sys.executable, [sys.executable, *sys.argv[1:]])
