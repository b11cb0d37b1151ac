"""Each piece of advice on PyPy, followed. Run it with PyPy: pypy3 pypy_advice.py NAME slow|mended.

A case does the same work in both ways. It prints its result and its CPU seconds as JSON; without
arguments, the names of the cases."""
import collections
import copy
import heapq
import json
import re
import sys
import time
from typing import Any, Callable, Dict, Iterator, List

CASES: Dict[str, Callable[[bool], Any]] = {}


def case(function: Callable[[bool], Any]) -> Callable[[bool], Any]:
    CASES[function.__name__] = function
    return function


def mixed(items: List[Any], count: int) -> List[Any]:
    """In an order that no branch predictor learns."""
    state, result = 1, []
    for _ in range(count):
        state = state * 48271 % 2147483647
        result.append(items[state % len(items)])
    return result


@case
def deque(mended: bool) -> int:
    jobs: Any = collections.deque(range(50000)) if mended else list(range(50000))
    total = 0
    while jobs:
        total += jobs.popleft() if mended else jobs.pop(0)
    return total


@case
def reverse_once(mended: bool) -> int:
    items: List[int] = []
    for i in range(50000):
        if mended:
            items.append(i)
        else:
            items.insert(0, i)
    if mended:
        items.reverse()
    return items[7]


@case
def set_for_in(mended: bool) -> int:
    known = set(range(5000)) if mended else list(range(5000))
    return sum(i % 9000 in known for i in range(60000))


@case
def dict_for_index(mended: bool) -> int:
    names = [f"w{i}" for i in range(3000)]
    positions = {name: i for i, name in enumerate(names)}
    return sum(positions[name] if mended else names.index(name) for name in names * 20)


@case
def heap_for_sort(mended: bool) -> int:
    queue, total = list(range(3000)), 0
    for i in range(20000):
        if mended:
            total += heapq.heappushpop(queue, i * 7919 % 10007)
        else:
            queue.append(i * 7919 % 10007)
            queue.sort(reverse=True)
            total += queue.pop()
    return total


@case
def append_for_copy(mended: bool) -> int:
    items: List[int] = []
    for i in range(15000):
        if mended:
            items.append(i)
        else:
            items = items + [i]
    return len(items)


@case
def join(mended: bool) -> int:
    text, pieces = "", []
    for i in range(20000):
        if mended:
            pieces.append(f"line {i}\n")
        else:
            text += f"line {i}\n"
    return len(text + "".join(pieces))


@case
def index_for_slice(mended: bool) -> int:
    text, at, total = "ab" * 40000, 0, 0
    while at < len(text):
        total += ord(text[at])
        if mended:
            at += 1
        else:
            text = text[1:]
    return total


@case
def shallow_copy(mended: bool) -> int:
    state, total = {"a": [1, 2, 3], "b": [4, 5]}, 0
    for i in range(60000):
        own = {key: list(items) for key, items in state.items()} if mended else copy.deepcopy(state)
        own["a"].append(i)
        total += len(own["a"])
    return total


@case
def running_result(mended: bool) -> int:
    items, running, total = [], 0, 0
    for i in range(15000):
        items.append(i)
        running += i
        total += running if mended else sum(items)
    return total


@case
def reduce_operands(mended: bool) -> int:
    state, factor = 1, 6364136223846793005 % 1000000007 if mended else 6364136223846793005
    for _ in range(4000000):
        state = state * factor % 1000000007
    return state


@case
def int_mulmod(mended: bool) -> int:
    multiply, state = __import__("__pypy__").intop.int_mulmod, 1
    for _ in range(4000000):
        if mended:
            state = multiply(state, 6364136223846793005, 1000000007)
        else:
            state = state * 6364136223846793005 % 1000000007
    return state


@case
def reuse(mended: bool) -> int:
    row, total = [0] * 20000, 0
    for i in range(10000):
        if not mended:
            row = [0] * 20000
        row[i] = i
        total += row[i] + row[i - 1]
        row[i] = 0
    return total


@case
def lists_of_numbers(mended: bool) -> int:
    points, xs, ys = [], [], []
    for i in range(1000000):
        if mended:
            xs.append(i)
            ys.append(i * 2)
        else:
            points.append([i, i * 2])
    return len(points) + len(xs)


@case
def full_length(mended: bool) -> int:
    total = 0
    for _ in range(100):
        items = [0] * 300000 if mended else []
        for i in range(300000):
            if mended:
                items[i] = i
            else:
                items.append(i)
        total += items[-1]
    return total


@case
def loop_for_long_function(mended: bool) -> int:
    step = "    x = (x * 3 + {}) % 1009\n"
    body = "".join(map(step.format, range(900)))
    if mended:
        body = "    for k in range(900):\n    " + step.format("k")
    names: Dict[str, Any] = {}
    exec(f"def mix(x):\n{body}    return x", names)
    return sum(names["mix"](i) for i in range(4000))


@case
def arguments_for_frames(mended: bool) -> int:
    def peek(given: int) -> int:
        for _ in range(2):
            value: int = given if mended else sys._getframe(1).f_locals["i"]
        return value
    total = 0
    for i in range(100000):
        total += peek(i)
    return total


@case
def argument_for_default(mended: bool) -> int:
    def scale(x: int, factor: int = 1) -> int:
        return x * factor
    total = 0
    for i in range(1000000):
        if not mended and i % 3000 == 0:
            scale.__defaults__ = (i // 3000,)
        total += scale(i, i // 3000) if mended else scale(i)
    return total


@case
def two_functions_for_code(mended: bool) -> int:
    functions = [eval(f"lambda x: x + {i}") for i in (1, 2, 3)]
    total = 0
    for i in range(1000000):
        if not mended and i % 3000 == 0:
            functions[2].__code__ = functions[i // 3000 % 2].__code__
        total += functions[i // 3000 % 2 if mended else 2](i)
    return total


@case
def local_for_global(mended: bool) -> int:
    names: Dict[str, Any] = {}
    exec(f"def count():\n    {'pass' if mended else 'global last'}\n    total = 0\n"
         "    for i in range(100000):\n"
         "        last = i\n        total += last\n        del last\n    return total", globals(), names)
    return int(names["count"]())


@case
def state_in_an_instance(mended: bool) -> int:
    kind = type("Rates", (), {})
    holder: Any = kind() if mended else kind
    total = 0
    for i in range(100000):
        holder.rate = i
        total += holder.rate
        del holder.rate
    return total


@case
def one_attribute_order(mended: bool) -> int:
    kind, items = type("Item", (), {}), []
    for i in range(30):
        item = kind()
        for name in ["value", "extra"] if mended else [f"extra{i}", "value"]:
            setattr(item, name, i)
        items.append(item)
    items = mixed(items, 100000)
    return sum(item.value for _ in range(60) for item in items)


@case
def sort_by_class(mended: bool) -> int:
    items = mixed([type("Kind", (), {"cost": eval(f"lambda self: {i}")})() for i in range(30)], 100000)
    if mended:
        items.sort(key=lambda item: id(type(item)))
    return sum(item.cost() for _ in range(60) for item in items)


@case
def data_for_functions(mended: bool) -> int:
    functions = [eval(f"lambda x: x * {i}") for i in range(30)]
    choices = mixed(list(range(30)), 100000)
    return sum(3 * i if mended else functions[i](3) for _ in range(60) for i in choices)


@case
def lookup_for_tests(mended: bool) -> int:
    names: Dict[str, Any] = {}
    exec("def rate(k):\n" + "".join(f"    if k == {i}: return {i * 3}\n" for i in range(30)), names)
    rate, table, choices = names["rate"], [i * 3 for i in range(30)], mixed(list(range(30)), 100000)
    return sum(table[i] if mended else rate(i) for _ in range(100) for i in choices)


@case
def one_type(mended: bool) -> float:
    items: list[float] = mixed([1, 2.0, True, 4, 0.5], 100000)
    if mended:
        items = [float(item) for item in items]
    return sum(item * 2.0 for _ in range(100) for item in items)


@case
def one_kind_of_items(mended: bool) -> int:
    kinds: List[List[Any]] = [[], [1], [1.0, 2.0], ["a"], [None, 1], [b"a"]]
    items = mixed([[1] * len(kind) for kind in kinds] if mended else kinds, 100000)
    return sum(len(item) for _ in range(100) for item in items)


@case
def loop_for_generator(mended: bool) -> int:
    def evens(items: List[int]) -> Iterator[int]:
        for item in items:
            if item % 2 == 0:
                yield item
    items, total = [1, 2, 3, 4], 0
    for _ in range(1500000):
        if not mended:
            total += sum(evens(items))
            continue
        for item in items:
            if item % 2 == 0:
                total += item
    return total


@case
def regexp_by_first_character(mended: bool) -> int:
    letters = "abcdefghijklmnopqrstuvwxyz"
    patterns = {letter: re.compile(letter + "[0-9]+") for letter in letters}
    total = 0
    for word in mixed([letter + "12" for letter in letters], 400000):
        for pattern in [patterns[word[0]]] if mended else patterns.values():
            if pattern.match(word):
                total += 1
                break
    return total


@case
def dict_for_attributes(mended: bool) -> int:
    holder = type("Holder", (), {})()
    values = {f"name{i}": i for i in range(30)}
    for name, value in values.items():
        setattr(holder, name, value)
    names = mixed(list(values), 100000)
    return sum(values[name] if mended else getattr(holder, name) for _ in range(50) for name in names)


if __name__ == "__main__":
    start = time.process_time()
    if len(sys.argv) > 1:
        print(json.dumps([CASES[sys.argv[1]](sys.argv[2] == "mended"), time.process_time() - start]))
    else:
        print(json.dumps(list(CASES)))
