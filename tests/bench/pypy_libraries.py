"""Workloads on four libraries, for pypy.py. Run it with PyPy: pypy3 pypy_libraries.py NAME [CHANGE].

Each workload is a series of stages that run in different files of the library, so that a timer
around a stage can be set against the samples in those files. It prints the stages' CPU seconds as
JSON. A change follows one piece of optscope's advice, by patching the library."""
import collections
import json
import sys
import time
from typing import Any, Callable, Dict, Iterator, List, Optional

seconds: Dict[str, float] = collections.defaultdict(float)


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


def run_yaml(change: Optional[str]) -> None:
    import yaml

    def parse(tokens: List[Any]) -> List[Any]:
        parser = Parser(tokens)
        yaml.parser.Parser.__init__(parser)
        return list(iter(parser.get_event, None))

    def compose(events: List[Any]) -> Any:
        composer = Composer(events)
        yaml.composer.Composer.__init__(composer)
        yaml.resolver.Resolver.__init__(composer)
        return composer.get_single_node()

    Parser = type("Parser", (yaml.parser.Parser, Replay), {})
    Parser.__init__ = Replay.__init__  # type: ignore[misc]
    Composer = type("Composer", (Replay, yaml.composer.Composer, yaml.resolver.Resolver), {})
    if change == "keys":
        def stale_keys(self: Any) -> None:
            if self.possible_simple_keys:
                original(self)
        original = yaml.scanner.Scanner.stale_possible_simple_keys
        yaml.scanner.Scanner.stale_possible_simple_keys = stale_keys
    text = yaml.safe_dump(records(400))
    for _ in range(60):
        tokens = stage("scanner reader", lambda: list(yaml.scan(text, yaml.SafeLoader)))
        events = stage("parser", lambda: parse(tokens))
        node = stage("composer resolver", lambda: compose(events))
        data = stage("constructor", lambda: yaml.constructor.SafeConstructor().construct_document(node))
        stage("representer", lambda: yaml.representer.SafeRepresenter().represent_data(data))
        stage("emitter", lambda: yaml.emit(events))


def run_markdown(change: Optional[str]) -> None:
    import markdown

    text = "".join(f"# Part {i}\n\nSome *text* with `code`, a [link](page{i}.html) and **more**.\n"
                   f"It goes on.\n\n- one\n- two _{i}_\n\n> A quote\n\n    code {i}\n\n" for i in range(60))
    converter = markdown.Markdown()
    for _ in range(150):
        converter.reset()
        lines = text.split("\n")
        for step in converter.preprocessors:
            lines = stage("preprocessors htmlparser", lambda: step.run(lines))
        root = stage("blockparser blockprocessors", lambda: converter.parser.parseDocument(lines).getroot())
        for step in converter.treeprocessors:
            stage("treeprocessors inlinepatterns", lambda: step.run(root))
        stage("serializers", lambda: converter.serializer(root))


def run_jinja2(change: Optional[str]) -> None:
    import jinja2

    text = ("{% for row in rows %}<tr class={{ loop.cycle('a', 'b') }}>{% if row.on %}{{ row.name|upper }}"
            "{% else %}{{ row.price * 2 }}{% endif %}{{ row.tags|join(', ') }} {{ row.note }}</tr>{% endfor %}\n") * 10
    environment = jinja2.Environment(autoescape=True)
    template, rows = environment.from_string(text), records(30)

    def parse(tokens: List[Any]) -> Any:
        parser = jinja2.parser.Parser(environment, "")
        parser.stream = jinja2.lexer.TokenStream(tokens, None, None)
        return parser.parse()

    for _ in range(500):
        tokens = stage("lexer", lambda: list(environment.lexer.tokenize(text)))
        tree = stage("parser", lambda: parse(tokens))
        stage("compiler nodes visitor optimizer idtracking", lambda: jinja2.compiler.generate(tree, environment, None, None))
        stage("runtime filters environment __init__ _native <template>", lambda: template.render(rows=rows))


def run_pygments(change: Optional[str]) -> None:
    import pygments
    from pygments import formatters, lexers

    with open(json.decoder.__file__, encoding="utf-8") as source:
        text = source.read()
    lexer = lexers.get_lexer_by_name("python")
    writers = {name: formatters.get_formatter_by_name(name) for name in ("html", "latex", "terminal256", "rtf")}
    for _ in range(120):
        tokens = stage("lexer python", lambda: list(lexer.get_tokens(text)))
        for name, writer in writers.items():
            stage(name, lambda: pygments.format(tokens, writer))


if __name__ == "__main__":
    sys.path.append("/usr/lib/python3/dist-packages")
    globals()[f"run_{sys.argv[1]}"](sys.argv[2] if len(sys.argv) > 2 else None)
    print(json.dumps(seconds))
