// The shape of a tree of calls, in typed arrays. `frames` are the names of the methods, then of the groups.
// Nodes are in preorder, so a subtree is the range from a node up to end[node]. Wider siblings come first.

const ROOT_KEY = "all";

// Parameters lose their packages, as the page prints them.
const searchForm = (name) =>
  name.replace(/\(.*/s, (parameters) => withoutPackages(parameters).replaceAll(" ", "")).toLowerCase();

// Whether `part` is in the name as a whole package, class or method, or a run of those.
function holdsWhole(name, part) {
  const parameters = name.includes("(") ? name.indexOf("(") : name.length;
  for (let at = name.indexOf(part); at >= 0 && at < parameters; at = name.indexOf(part, at + 1)) {
    const endsWhole = part.includes("(") || ".(".includes(name[at + part.length] ?? ".");
    if (endsWhole && (at === 0 || name[at - 1] === ".")) return true;
  }
  return false;
}

class Tree {
  allocate(size) {
    this.size = size;
    for (const column of ["frame", "end", "parent", "paths", "reach"]) this[column] = new Int32Array(size);
    this.planned = new Uint8Array(size);
  }

  name(node) {
    return node ? this.frames[this.frame[node]] : "All paths";
  }

  // The root, a package or a class.
  isGroup(node) {
    return node === 0 || this.frame[node] >= this.methodCount;
  }

  // From the root down to the node.
  pathTo(node) {
    const path = [node];
    while (node) path.push((node = this.parent[node]));
    return path.reverse();
  }

  contains(ancestor, node) {
    return ancestor <= node && node < this.end[ancestor];
  }

  firstChild(node) {
    return this.end[node] > node + 1 ? node + 1 : null;
  }

  nextSibling(node) {
    return node && this.end[node] < this.end[this.parent[node]] ? this.end[node] : null;
  }

  previousSibling(node) {
    if (!node || this.parent[node] === node - 1) return null;
    let before = node - 1;
    while (this.parent[before] !== this.parent[node]) before = this.parent[before];
    return before;
  }

  // Whether any of the ascending `nodes` is in the subtree.
  holdsAny(node, nodes) {
    const first = firstIndex(0, nodes.length, (i) => nodes[i] >= node);
    return first < nodes.length && nodes[first] < this.end[node];
  }

  // A key is a hash of the names from the root down, so it holds in a test's own tree and in tomorrow's report.
  makeKeys() {
    const mix = (hash, value, prime) => Math.imul(hash ^ (hash >>> 15) ^ value, prime);
    const [high, low] = [0x01000193, 0x5bd1e995].map((prime) => {
      const names = this.frames.map((name) => {
        let hash = prime;
        for (let i = 0; i < name.length; i++) hash = mix(hash, name.charCodeAt(i), prime);
        return hash;
      });
      const hashes = new Uint32Array(this.size);
      for (let node = 1; node < this.size; node++)
        hashes[node] = mix(hashes[this.parent[node]], names[this.frame[node]], prime);
      return hashes;
    });
    this.keys = new Float64Array(this.size);
    for (let node = 1; node < this.size; node++) this.keys[node] = (high[node] >>> 12) * 2 ** 32 + low[node];
  }

  keyOf(node) {
    return node ? this.keys[node].toString(36) : ROOT_KEY;
  }

  // Null if the tree has no such node.
  nodeWithKey(key) {
    const node = key === ROOT_KEY ? 0 : key ? this.keys.indexOf(parseInt(key, 36)) : -1;
    return node < 0 ? null : node;
  }

  // The ascending nodes of the frames that are marked.
  nodesOf(marked) {
    const found = new Int32Array(this.size);
    let count = 0;
    for (let node = 1; node < this.size; node++) if (marked[this.frame[node]]) found[count++] = node;
    return found.subarray(0, count);
  }

  // The methods whose name holds the text, in any case. If it is the whole name of some, the `longer` ones
  // are left out, unless the text ends in *.
  find(text) {
    const typed = text.replace(/\*$/, "");
    const [literal, wanted] = [typed.toLowerCase(), searchForm(typed)];
    const methods = this.frames.slice(0, this.methodCount);
    const names = methods.map(searchForm);
    const partly = names.map((name, i) => name.includes(wanted) || methods[i].toLowerCase().includes(literal));
    const wholly = names.map((name) => typed === text && holdsWhole(name, wanted));
    const frames = wholly.includes(true) ? wholly : partly;
    const count = (marked) => marked.filter(Boolean).length;
    return { nodes: this.nodesOf(frames), frames, known: count(frames), longer: count(partly) - count(frames) };
  }
}

// The calls of one test or set-up, as wide as its own paths make them. `origin` is each node in the whole tree.
class OwnTree extends Tree {
  constructor(whole, leaves) {
    super();
    Object.assign(this, { frames: whole.frames, methodCount: whole.methodCount, origin: [] });
    const children = new Map([[0, []]]);
    for (let node of leaves) {
      for (let below = []; ; below = [node], node = whole.parent[node]) {
        if (children.has(node)) {
          children.get(node).push(...below);
          break;
        }
        children.set(node, below);
      }
    }
    const leavesBefore = (node) => firstIndex(0, leaves.length, (i) => leaves[i] >= node);
    const pathsOf = (node) => leavesBefore(whole.end[node]) - leavesBefore(node);
    this.allocate(children.size);
    this.keys = new Float64Array(this.size);
    for (const waiting = [[0, 0]]; waiting.length; ) {
      const [origin, parent] = waiting.pop();
      const node = this.origin.push(origin) - 1;
      for (const column of ["frame", "reach", "planned", "keys"]) this[column][node] = whole[column][origin];
      [this.parent[node], this.paths[node], this.end[node]] = [parent, pathsOf(origin), node + 1];
      const narrowestFirst = children.get(origin).sort((a, b) => pathsOf(a) - pathsOf(b) || b - a);
      for (const child of narrowestFirst) waiting.push([child, node]);
    }
    for (let node = this.size - 1; node > 0; node--)
      this.end[this.parent[node]] = Math.max(this.end[this.parent[node]], this.end[node]);
  }
}
