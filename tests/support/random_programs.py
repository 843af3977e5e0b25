"""Seeded programs whose tests share state in many ways, and random edits to them.

A program is a package of parts. Each part offers functions from int to int, which later parts and the tests
call. A test prints its result, so any change to it counts as a failure. Programs share nothing, so many of
them can run in one JVM.
"""

import random
import re
from dataclasses import dataclass

# {n} is a number, {if} a condition on x, {f} an earlier function, and {do} a call of one or nothing.
# {P} is the part's class. Its public static methods are its functions.
PLAIN_PARTS = [
    "public static int f(int x) { {do} if ({if}) return {f}(x + {n}) * 3; return {f}(x) + {n}; }",
    """public static int f(int x) {
        switch (x & 3) { case 0: return {n}; case 1: {do}
                         case 2: return {f}(x) - {n}; default: return {f}({n}); }
    }""",
    """public static int f(int x) {
        int s = {n}; for (int i = 0; i < (x & 1); i++) { {do} s += {f}(i); } return s + x;
    }""",
    """static int g(int x) { if ({if}) throw new IllegalStateException(); return {f}(x); }
    public static int f(int x) {
        try { return g(x) + {n}; } catch (IllegalStateException e) { {do} return {n}; }
    }""",
    """static class A { int v(int x) { return {f}(x) + {n}; } }
    static class B extends A { {member: int v(int x) { return x + 1000; }} }
    public static int f(int x) { return ({if} ? new A() : new B()).v(x); }""",
    """public static int f(int x) {
        IntUnaryOperator g = y -> {f}(y) + {n}; return {if} ? g.applyAsInt(x) : {n};
    }""",
    """static class Bean { int a; {member: int b;} }
    public static int f(int x) { return {if} ? Bean.class.getDeclaredFields().length : {n}; }""",
    'public static int f(int x) { return {if} ? Io.file("{file}") : {n}; }',
    'public static int f(int x) { return {if} ? Io.resource("{resource}") : {n}; }',
    """public static int f(int x) {
        int[] r = new int[1]; Thread t = new Thread(() -> r[0] = x * {n});
        t.start(); Io.join(t); return {f}(r[0]);
    }""",
]
CACHES = [
    "static Integer v; public static int f(int x) { if (v == null) v = {f}({n}); return v + x; }",
    """static final Map<Integer, Integer> M = new HashMap<>();
    static void keep(int k, int v) { M.put(k, v); }
    public static int f(int x) {
        int k = x & 1; if (!M.containsKey(k)) keep(k, {f}(k + {n})); return M.get(k);
    }""",
    """static final {P} ONE = new {P}(); final int[] slots = new int[2]; int[] slots() { return slots; }
    public static int f(int x) {
        int[] s = ONE.slots(); if (s[x & 1] == 0) s[x & 1] = {f}(x & 1) | 1; return s[x & 1];
    }""",
    """static final ThreadLocal<Integer> T = ThreadLocal.withInitial(() -> {f}({n}));
    public static int f(int x) { return T.get() + x; }""",
    """static final SoftReference<int[]> S = new SoftReference<>(new int[1]);
    public static int f(int x) { int[] s = S.get(); if (s[0] == 0) s[0] = {f}({n}) | 1; return s[0] + x; }""",
    """static final int V = {f}({n}); static final int[] T = {{n}, {n}};
    public static int f(int x) { return {if} ? V : T[x & 1]; }""",
    """static class Holder { static final int V = {f}({n}); }
    public static int f(int x) { return {if} ? Holder.V : {n}; }""",
    'static final int V = Io.resource("{resource}"); public static int f(int x) { return V + x; }',
]
SHARED_STATE = [
    """static final List<Integer> L = new ArrayList<>();
    public static int add(int x) { if ({if}) L.add(x + {n}); return x; }
    public static int sum(int x) { return L.hashCode() + x; }""",
    """static int level = {n};
    public static int set(int x) { level = x + {n}; return x; }
    public static int get(int x) { return level + x; }""",
    """static boolean strict;
    public static int within(int x) { strict = true; int r = {f}(x); strict = {bool}; return r; }
    public static int get(int x) { return strict ? {n} : x; }""",
    """public static int set(int x) { System.setProperty("{name}", "" + (x + {n})); return x; }
    public static int get(int x) { return Integer.getInteger("{name}", {n}); }""",
    """static final List<Integer> ALL = new ArrayList<>();
    static class Plugin { static { ALL.add({f}({n})); } static void load() {} }
    public static int load(int x) { if ({if}) Plugin.load(); return x; }
    public static int sum(int x) { return ALL.hashCode(); }""",
    """static class Node { int v; Node next; }
    static final Node HEAD = new Node(), TAIL = HEAD.next = new Node();
    public static int set(int x) { HEAD.next.v = x + {n}; return x; }
    public static int get(int x) { return TAIL.v; }""",
    """static final BlockingQueue<Integer> IN = new SynchronousQueue<>(), OUT = new SynchronousQueue<>();
    static Thread server;
    static void serve() {
        int total = {n}; while (true) { int x = Io.take(IN);
            total += {if} ? x : {n}; Io.put(OUT, total); }
    }
    public static int ask(int x) {
        if (server == null) { server = new Thread({P}::serve); server.setDaemon(true); server.start(); }
        Io.put(IN, x); return Io.take(OUT);
    }""",
]
TEST = """@Test public void t{index}() {
        int x = {n}; {do} System.out.println("{name}#t{index}=" + ({f}(x) + fixture));
    }"""
FIXTURES = [
    "int fixture;",
    "int fixture;",
    "static int fixture; @BeforeClass public static void once() { fixture = {f}({n}); }",
    "static int fixture; @Before public void lazily() { if (fixture == 0) fixture = {f}({n}) | 1; }",
    "int fixture; @After public void after() { int x = {n}; {do} }",
]
IMPORTS = (
    "import java.lang.ref.*; import java.util.*; import java.util.concurrent.*; import java.util.function.*;"
)
IO = """public class Io {
    public static int same(int x) { return x; }
    static int file(String name) {
        try { return new Scanner(new java.io.File(name)).nextInt(); } catch (Exception e) { return -1; }
    }
    static int resource(String name) {
        java.io.InputStream in = Io.class.getResourceAsStream("/" + name);
        return in == null ? -1 : new Scanner(in).nextInt();
    }
    static void join(Thread t) { try { t.join(); } catch (InterruptedException e) { throw new Error(e); } }
    static int take(BlockingQueue<Integer> q) {
        try { return q.take(); } catch (InterruptedException e) { throw new Error(e); }
    }
    static void put(BlockingQueue<Integer> q, int x) {
        try { q.put(x); } catch (InterruptedException e) { throw new Error(e); }
    }
}"""
HOLE = re.compile(r"\{(n|if|f|do|bool|file|resource|member: .*?(?:;|\}))\}")
CLASSES, TESTS_PER_CLASS, PARTS = 3, 3, 10


@dataclass
class Hole:
    kind: str
    functions: list
    path: str = ""  # of the file that holds the value, if the source does not
    value: str = ""

    def roll(self, dice):
        function = dice.choice(self.functions)
        choices = {
            "n": [str(dice.randrange(2, 60))],
            "if": [f"x % {dice.randrange(2, 4)} == {dice.randrange(2)}", f"x > {dice.randrange(60)}"],
            "f": [function],
            "do": ["", "", f"{function}(x);"],
            "bool": ["false", "false", "true"],
            "file": ["", "3", "4"],
            "resource": ["", "5", "6"],
        }
        self.value = dice.choice(choices.get(self.kind) or ["", self.kind.removeprefix("member: ")])


class RandomProgram:
    def __init__(self, seed):
        self.dice, self.package = random.Random(seed), f"p{seed}"
        self.sources, self.holes, self.edited = {}, [], ""
        self._add("main/Io", IO, [])
        functions = ["Io.same"]
        for index in range(PARTS):
            body = self.dice.choice(self.dice.choice([PLAIN_PARTS, PLAIN_PARTS, CACHES, SHARED_STATE]))
            self._add(
                f"main/P{index}", f"public class {{P}} {{\n    {body}\n}}", [*functions, *["Io.same"] * index]
            )
            functions += [f"P{index}.{name}" for name in re.findall(r"public static int (\w+)", body)]
        for index in range(CLASSES):
            tests = [TEST.replace("{index}", str(i)) for i in range(TESTS_PER_CLASS)]
            body = "\n    ".join([self.dice.choice(FIXTURES), *tests])
            self._add(
                f"test/T{index}", f"import org.junit.*;\npublic class {{P}} {{\n    {body}\n}}", functions[1:]
            )

    def _add(self, path, template, functions):
        name = path.partition("/")[2]
        pieces = HOLE.split(template.replace("{P}", name).replace("{name}", f"{self.package}.{name}"))
        for at in range(1, len(pieces), 2):
            hole = pieces[at] = Hole(pieces[at], functions)
            if hole.kind in ("file", "resource"):
                hole.path = f"{self.package}-{name}.txt"
            hole.roll(self.dice)
            self.holes.append((name, hole))
        self.sources[path] = pieces

    @property
    def test_classes(self):
        return [f"{self.package}.T{index}" for index in range(CLASSES)]

    def edit(self):
        name, hole = self.dice.choice(self.holes)
        before = hole.value
        while hole.value == before and not (hole.kind == "f" and len(set(hole.functions)) == 1):
            hole.roll(self.dice)
        self.edited = f"{self.package}.{name}: {{{hole.kind}}} `{before}` became `{hole.value}`"

    def write(self, root):
        """Sources go to main/ and test/, resources to target/classes, and other files to `root`."""
        for path, pieces in self.sources.items():
            folder, _, name = path.partition("/")
            text = "".join(piece if isinstance(piece, str) else piece.path or piece.value for piece in pieces)
            file = root / folder / self.package / f"{name}.java"
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_text(f"package {self.package};\n{IMPORTS}\n{text}\n")
        for _, hole in self.holes:
            if hole.path:
                file = root / ("target/classes" if hole.kind == "resource" else "") / hole.path
                file.parent.mkdir(parents=True, exist_ok=True)
                file.write_text(hole.value) if hole.value else file.unlink(missing_ok=True)
