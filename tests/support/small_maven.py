"""A Maven project of one module, whose tests are written in place."""

import json
import re

from builds import MAVEN, QUICK_MAVEN
from products import coppice

POM = """<project><modelVersion>4.0.0</modelVersion><groupId>a</groupId><artifactId>shop</artifactId>
<version>1</version><properties><maven.compiler.release>17</maven.compiler.release></properties>
<dependencies>{dependencies}</dependencies><build><plugins>
<plugin><artifactId>maven-resources-plugin</artifactId><version>3.3.1</version></plugin>
<plugin><artifactId>maven-compiler-plugin</artifactId><version>3.14.0</version></plugin>
<plugin><artifactId>maven-surefire-plugin</artifactId><version>{surefire}</version><configuration>
<argLine>-XX:TieredStopAtLevel=1 -Xlog:class+load:file=target/loaded.txt::filecount=0</argLine>
</configuration></plugin></plugins></build></project>"""
DEPENDENCY = "<dependency><groupId>{}</groupId><artifactId>{}</artifactId><version>{}</version></dependency>"
JUPITER = "org.junit.jupiter:junit-jupiter:5.14.5"


class Project:
    def __init__(self, root, surefire, imports, *dependencies):
        self.root, self.imports = root, imports
        listed = "".join(DEPENDENCY.format(*dependency.split(":")) for dependency in dependencies)
        (root / "pom.xml").write_text(POM.format(dependencies=listed, surefire=surefire))

    def file(self, path, text):
        (self.root / path).parent.mkdir(parents=True, exist_ok=True)
        (self.root / path).write_text(text)

    def write(self, **classes):
        for name, text in classes.items():
            self.file(f"src/test/java/shop/{name}.java", f"package shop; {self.imports}\n{text}")

    def test(self, *words, options=(), status=0):
        command = ["test", "--json", *options, "--", *MAVEN, "test", *words]
        return json.loads(coppice(*command, cwd=self.root, env=QUICK_MAVEN, status=status).stdout)

    def run(self, *words):
        """The tests that ran, and the classes named as tests that the JVM loaded."""
        result = self.test(*words)
        loaded = re.findall(r" shop\.(\w+Test) source", (self.root / "target/loaded.txt").read_text())
        return {test.removeprefix("shop.") for test in result["tests"]}, set(loaded)
