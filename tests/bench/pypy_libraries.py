"""Workloads on four libraries, for pypy.py. Run it with PyPy: pypy3 pypy_libraries.py NAME [CHANGE [ROUNDS]].

Each workload is a series of stages that run in different files of the library, so that a timer
around a stage can be set against the samples in those files. It prints the stages' CPU seconds as
JSON. A change follows one piece of optscope's advice, by patching the library."""
import collections
import importlib
import json
import sys
import time
from typing import Any, Callable, Dict, Iterator, List

seconds: Dict[str, float] = collections.defaultdict(float)
round_seconds: List[float] = []


def library(name: str) -> Any:
    """Only a workload's own library need be installed. It gets patched, so its types do not hold."""
    return importlib.import_module(name)


def timed(rounds: int) -> Iterator[int]:
    for number in range(rounds):
        start = time.process_time()
        yield number
        round_seconds.append(time.process_time() - start)


def stage(files: str, work: Callable[[], Any]) -> Any:
    start = time.process_time()
    result = work()
    seconds[files] += time.process_time() - start
    return result


class Replay:
    """Hands a finished stage's tokens or events to the next."""

    def __init__(self, items: List[Any]) -> None:
        self.items, self.at = items, 0

    def check(self, *kinds: type) -> bool:
        return not kinds or isinstance(self.items[self.at], kinds)

    def peek(self) -> Any:
        return self.items[self.at]

    def get(self) -> Any:
        self.at += 1
        return self.items[self.at - 1]

    check_token = check_event = check
    peek_token = peek_event = peek
    get_token = get_event = get


def records(count: int) -> List[Dict[str, Any]]:
    return [{"id": i, "name": f"item {i}", "price": i * 1.25, "tags": ["a", f"t{i % 7}"],
             "note": "some words <and> more " * (i % 4), "on": i % 2 == 0} for i in range(count)]


def run_yaml(rounds: int) -> None:
    yaml = library("yaml")

    def parse(tokens: List[Any]) -> List[Any]:
        parser = Parser(tokens)
        yaml.parser.Parser.__init__(parser)
        return list(iter(parser.get_event, None))

    def compose(events: List[Any]) -> Any:
        composer = Composer(events)
        yaml.composer.Composer.__init__(composer)
        yaml.resolver.Resolver.__init__(composer)
        return composer.get_single_node()

    Parser = type("Parser", (yaml.parser.Parser, Replay), {"__init__": Replay.__init__})
    Composer = type("Composer", (Replay, yaml.composer.Composer, yaml.resolver.Resolver), {})
    text = yaml.safe_dump(records(400))
    for _ in timed(rounds):
        tokens = stage("scanner reader", lambda: list(yaml.scan(text, yaml.SafeLoader)))
        events = stage("parser", lambda: parse(tokens))
        node = stage("composer resolver", lambda: compose(events))
        data = stage("constructor",
                     lambda: yaml.constructor.SafeConstructor().construct_document(node))
        stage("representer", lambda: yaml.representer.SafeRepresenter().represent_data(data))
        stage("emitter", lambda: yaml.emit(events))


def run_markdown(rounds: int) -> None:
    markdown = library("markdown")

    text = "".join(f"# Part {i}\n\nSome *text* with `code`, a [link](page{i}.html) and **more**.\n"
                   f"It goes on.\n\n- one\n- two _{i}_\n\n> A quote\n\n    code {i}\n\n" for i in range(60))
    converter = markdown.Markdown()
    for _ in timed(rounds):
        converter.reset()
        lines = text.split("\n")
        for step in converter.preprocessors:
            lines = stage("preprocessors htmlparser", lambda: step.run(lines))
        root = stage("blockparser blockprocessors", lambda: converter.parser.parseDocument(lines).getroot())
        for step in converter.treeprocessors:
            stage("treeprocessors inlinepatterns", lambda: step.run(root))
        stage("serializers", lambda: converter.serializer(root))


def run_jinja2(rounds: int) -> None:
    jinja2 = library("jinja2")

    text = ("{% for row in rows %}<tr class={{ loop.cycle('a', 'b') }}>{% if row.on %}{{ row.name|upper }}"
            "{% else %}{{ row.price * 2 }}{% endif %}{{ row.tags|join(', ') }} {{ row.note }}"
            "</tr>{% endfor %}\n") * 10
    environment = jinja2.Environment(autoescape=True)
    template, rows = environment.from_string(text), records(30)

    def parse(tokens: List[Any]) -> Any:
        parser = jinja2.parser.Parser(environment, "")
        parser.stream = jinja2.lexer.TokenStream(tokens, None, None)
        return parser.parse()

    for _ in timed(rounds):
        tokens = stage("lexer", lambda: list(environment.lexer.tokenize(text)))
        tree = stage("parser", lambda: parse(tokens))
        stage("compiler nodes visitor optimizer idtracking",
              lambda: jinja2.compiler.generate(tree, environment, None, None))
        stage("runtime filters environment __init__ _native <template>", lambda: template.render(rows=rows))


def run_pygments(rounds: int) -> None:
    pygments = library("pygments")
    formatters, lexers = library("pygments.formatters"), library("pygments.lexers")

    with open(json.decoder.__file__, encoding="utf-8") as source:
        text = source.read()
    lexer = lexers.get_lexer_by_name("python")
    names = ("html", "latex", "terminal256", "rtf")
    writers = {name: formatters.get_formatter_by_name(name) for name in names}
    for _ in timed(rounds):
        tokens = stage("lexer python", lambda: list(lexer.get_tokens(text)))
        for name, writer in writers.items():
            stage(name, lambda: pygments.format(tokens, writer))


def run_steady(rounds: int) -> None:
    """No library: short rounds that compute and allocate, and that the JIT compiles alike each time."""
    for _ in timed(rounds):
        for _ in range(500):
            stage("steady", lambda: [str(i * i) for i in range(400)])


def tokens_of_one_class() -> None:
    """Gives all tokens one class, to shorten the scanner's chain of bridges."""
    yaml = library("yaml")

    class Token:
        def __init__(self, kind: Any, arguments: Any) -> None:
            self.kind, self.id = kind, kind.id
            self.value = self.plain = self.style = self.encoding = self.start_mark = self.end_mark = None
            kind.__init__(self, *arguments[0], **arguments[1])

    for name, kind in vars(yaml.tokens).items():
        if name.endswith("Token") and name != "Token":
            setattr(yaml.scanner, name, lambda *a, kind=kind, **k: Token(kind, (a, k)))
    setattr(Replay, "check_token", lambda self, *kinds: not kinds or self.items[self.at].kind in kinds)


def no_copy_of_keys() -> None:
    yaml = library("yaml")

    original = yaml.scanner.Scanner.stale_possible_simple_keys

    def remove_stale(self: Any) -> None:
        for key in self.possible_simple_keys.values():
            if key.line != self.line or self.index - key.index > 1024:
                original(self)
                return
    yaml.scanner.Scanner.stale_possible_simple_keys = remove_stale


def lists_for_generators() -> None:
    nodes = library("jinja2.nodes")

    def children(self: Any, exclude: Any = None, only: Any = None) -> List[Any]:
        found = []
        for name in self.fields:
            if (exclude is None or name not in exclude) and (only is None or name in only):
                item = getattr(self, name, None)
                if isinstance(item, list):
                    found += [each for each in item if isinstance(each, nodes.Node)]
                elif isinstance(item, nodes.Node):
                    found.append(item)
        return found
    nodes.Node.iter_child_nodes = children


def dict_for_visitors() -> None:
    visitor = library("jinja2.visitor")

    known: Dict[Any, Any] = collections.defaultdict(dict)

    def visit(self: Any, node: Any, *arguments: Any, **named: Any) -> Any:
        own, kind = known[type(self)], type(node)
        if kind not in own:
            own[kind] = getattr(type(self), f"visit_{kind.__name__}", type(self).generic_visit)
        return own[kind](self, node, *arguments, **named)
    visitor.NodeVisitor.visit = visit


def regexps_by_first_character() -> None:
    """Keeps, for each first character, the rules that matched at one in a first pass."""
    lexer = library("pygments.lexer")

    def tokens(self: Any, text: str, stack: Any = ("root",)) -> Any:
        known, at, states = self.__dict__.setdefault("known", {}), 0, list(stack)
        is_learning = not known
        while at < len(text):
            rules = self._tokens[states[-1]]
            useful = known.setdefault(states[-1], {}).setdefault(text[at], [])
            for rule in rules if is_learning else useful:
                match = rule[0](text, at)
                if match:
                    break
            if is_learning:
                useful[:] = [each for each in rules if each is rule or each in useful]
            if callable(rule[1]):
                yield from rule[1](self, match)
            elif rule[1] is not None:
                yield at, rule[1], match.group()
            at = match.end()
            if isinstance(rule[2], int):
                del states[max(len(states) + rule[2], 1):]
            for state in rule[2] if isinstance(rule[2], tuple) else ():
                states[:] = states[:-1] if state == "#pop" else states + [state]
    lexer.RegexLexer.get_tokens_unprocessed = tokens


def higher_trace_limit() -> None:
    __import__("pypyjit").set_param(trace_limit=15000)


def jit_off() -> None:
    __import__("pypyjit").set_param("off")


def unchanged() -> None:
    pass


ROUNDS = {"steady": 80, "yaml": 60, "markdown": 150, "jinja2": 150, "pygments": 100}

if __name__ == "__main__":
    sys.path.append("/usr/lib/python3/dist-packages")
    globals()[sys.argv[2] if len(sys.argv) > 2 else "unchanged"]()
    globals()[f"run_{sys.argv[1]}"](int(sys.argv[3]) if len(sys.argv) > 3 else ROUNDS[sys.argv[1]])
    print(json.dumps(seconds))
    print("typical round", sorted(round_seconds)[len(round_seconds) // 5])
