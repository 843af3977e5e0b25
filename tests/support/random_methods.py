"""Random Java methods `int NAME(int x, int y)` with every kind of control flow, and random edits of them."""

import random

LENIENT = ["-Xlint:-empty,-fallthrough,-finally,-divzero"]  # for javac


class Method:
    """Each choice has a path of its own, so an edit makes one choice anew and leaves the others."""

    def __init__(self, seed, edited=()):
        self.seed, self.edited, self.paths = seed, edited, []
        self.body = f"int r = 1; {self.block('', 3, False)} return r;"

    def edit(self, count):
        chance = random.Random(f"{self.seed} edit")
        while (result := Method(self.seed, chance.sample(self.paths, count))).body == self.body:
            pass
        return result

    def pick(self, path, *options):
        self.paths.append(path)
        salt = self.edited if path in self.edited else ""
        return random.Random(f"{self.seed} {path} {salt}").choice(options)

    def value(self, path):
        return self.pick(path, "x", "y", "x", "y", "(r & 3)", "0", "1", "2", "200")

    def comparison(self, path):
        left = self.pick(path + "l", "x", "y", "(r & 3)", "(x + y)", "(4 / y)")
        return f"{left} {self.pick(path + 'o', '<', '<=', '>', '>=', '==', '!=')} {self.value(path + 'r')}"

    def condition(self, path):
        joint = self.pick(path + "j", "", "", "&&", "||")
        return self.comparison(path + "a") + (joint and f" {joint} {self.comparison(path + 'b')}")

    def block(self, path, depth, in_loop):
        return "{\n" + "\n".join(self.statement(f"{path}/{i}", depth, in_loop) for i in range(2)) + "\n}"

    def switch(self, path, depth, in_loop):
        labels = [f"case {self.pick(f'{path}k{i}', i, i, i, -1 - i, 100 + i)}" for i in range(2)] + [
            "default"
        ]
        arms = (
            f"{label}: {self.statement(f'{path}c{i}', depth, in_loop)} "
            f"{self.pick(f'{path}f{i}', 'break;', '')}\n"
            for i, label in enumerate(labels)
        )
        return f"switch ({self.pick(path + 's', 'x', 'y')}) {{ {''.join(arms)} }}"

    def caught(self, path):
        kind = self.pick(path, "Arithmetic", "IllegalState", "Runtime")
        return f"catch ({kind}Exception e{''.join(c if c.isalnum() else '_' for c in path)})"

    def statement(self, path, depth, in_loop):
        def inner(part, looping=in_loop):
            return self.block(path + part, depth - 1, looping)

        def leave():
            ways = ["return r;", "throw new IllegalStateException();"] + ["break;", "continue;"] * in_loop
            return self.pick(path + "w", *ways)

        i = f"i{depth}"
        simple = [
            lambda: "",
            lambda: f"r = r * 31 {self.pick(path + 'o', '+', '-', '^')} {self.value(path + 'v')};",
            lambda: f"r += 7 / {self.pick(path + 'v', 'x', 'y', '(x - y)')};",
            lambda: f"r += {self.condition(path)} ? {self.value(path + 'v')} : 5;",
            lambda: f"if ({self.condition(path)}) {leave()}",
        ]
        nested = [
            lambda: f"if ({self.condition(path)}) {inner('t')}",
            lambda: f"if ({self.condition(path)}) {inner('t')} else {inner('e')}",
            lambda: f"for (int {i} = 0; {i} < {self.pick(path + 'n', 'x', 'y')}; {i}++) {inner('t', True)}",
            lambda: f"{{ int {i} = 0; do {inner('t', True)} while (++{i} < y); }}",
            lambda: self.switch(path, depth - 1, in_loop),
            lambda: f"try {inner('t')} {self.caught(path + 'x')} {inner('e')}",
            lambda: f"try {inner('t')} finally {inner('e')}",
            lambda: f"synchronized (String.class) {inner('t')}",
        ]
        return self.pick(path, *simple, *(nested * depth))()
