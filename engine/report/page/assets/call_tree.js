// The calling context tree, in typed arrays. tree_data.h describes the bytes.
// Nodes are in preorder, so a subtree is the range from a node up to end[node].

class CallTree {
  static async decode(base64, owners) {
    const text = atob(base64);
    const packed = new Uint8Array(text.length);
    for (let i = 0; i < text.length; i++) packed[i] = text.charCodeAt(i);
    const stream = new Blob([packed]).stream().pipeThrough(new DecompressionStream("deflate"));
    return new CallTree(new Uint8Array(await new Response(stream).arrayBuffer()), owners);
  }

  // `owners` are the tests, then the class set-ups.
  constructor(bytes, owners) {
    let at = 0;
    const next = () => {
      let value = 0;
      for (let shift = 0; ; shift += 7) {
        const byte = bytes[at++];
        value |= (byte & 0x7f) << shift;
        if (!(byte & 0x80)) return value;
      }
    };
    const decoder = new TextDecoder();
    const nextText = () => {
      const length = next();
      return decoder.decode(bytes.subarray(at, (at += length)));
    };
    const methods = Array.from({ length: next() }, nextText);
    this.methodCount = methods.length;
    this.frames = methods.concat(Array.from({ length: next() }, nextText));
    this.owners = owners;
    this.readNodes(next);
    this.leaves = owners.map(() => {
      const leaves = new Int32Array(next());
      for (let i = 0, node = 0; i < leaves.length; i++) leaves[i] = node += next();
      return leaves;
    });
    this.countReach();
  }

  readNodes(next) {
    const size = (this.size = next());
    [this.frame, this.end, this.parent, this.paths] = [0, 0, 0, 0].map(() => new Int32Array(size));
    for (let node = 0, open = 0; node < size; node++) {
      this.frame[node] = next();
      this.end[node] = node + next();
      this.paths[node] = next();
      while (this.end[open] <= node) open = this.parent[open];
      this.parent[node] = open;
      open = node;
    }
  }

  countReach() {
    this.reach = new Int32Array(this.size);
    this.planned = new Uint8Array(this.size);
    const lastOwner = new Int32Array(this.size).fill(-1);
    this.owners.forEach(({ runs }, owner) => {
      for (let node of this.leaves[owner]) {
        for (; lastOwner[node] !== owner; node = this.parent[node]) {
          lastOwner[node] = owner;
          this.reach[node]++;
          if (runs) this.planned[node] = 1;
        }
      }
    });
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

  ownersOf(node) {
    return this.owners.filter((_, owner) => this.holdsAny(node, this.leaves[owner]));
  }

  ownersOfAny(nodes) {
    const inside = new Uint8Array(this.size);
    for (const node of nodes) if (!inside[node]) inside.fill(1, node, this.end[node]);
    return this.owners.filter((_, owner) => this.leaves[owner].some((leaf) => inside[leaf]));
  }

  // The ascending nodes whose method's name holds the text, in any case.
  find(text) {
    const wanted = text.toLowerCase();
    const matches = Uint8Array.from(
      this.frames,
      (name, i) => i < this.methodCount && name.toLowerCase().includes(wanted),
    );
    const found = new Int32Array(this.size);
    let count = 0;
    for (let node = 1; node < this.size; node++) if (matches[this.frame[node]]) found[count++] = node;
    return { nodes: found.subarray(0, count), frames: matches };
  }
}
