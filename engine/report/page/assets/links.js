// Turns a name from the recording into a link to where the page shows it.

class Links {
  constructor(tree) {
    this.tree = tree;
    this.methods = new Map();
    tree.widestNodes().forEach((node, frame) => node && this.methods.set(tree.frames[frame], node));
  }

  // Null for what this recording lacks. A path or a branch leads to its last method.
  addressOf(name) {
    const owner = this.tree.ownerNamed(name);
    if (owner && !owner.setup) return addressOf("calls", { test: name });
    const method = [...name.split(";"), name].findLast((part) => this.methods.has(part));
    if (method) return addressOf("calls", { find: method, node: this.tree.keyOf(this.methods.get(method)) });
    if (!owner) return null;
    const isClass = this.tree.owners.some((test) => test.name.startsWith(`${name}#`));
    return isClass ? addressOf("tests", { q: `${name}#` }) : addressOf("calls", { test: name });
  }

  to(name, text = withoutPackages(name)) {
    const href = this.addressOf(name);
    return element(href ? "a" : "span", { class: "name", title: name, ...(href && { href }) }, text);
  }
}
