// The whole suite's calling context tree, and who reaches each node. tree_data.h describes the bytes.

class CallTree extends Tree {
  static async decode(base64, owners) {
    const text = atob(base64);
    const packed = new Uint8Array(text.length);
    for (let i = 0; i < text.length; i++) packed[i] = text.charCodeAt(i);
    const stream = new Blob([packed]).stream().pipeThrough(new DecompressionStream("deflate"));
    return new CallTree(new Uint8Array(await new Response(stream).arrayBuffer()), owners);
  }

  // `owners` are the tests, then the class set-ups.
  constructor(bytes, owners) {
    super();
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
    this.makeKeys();
    this.ownerIndexes = new Map(owners.map((owner, i) => [owner.name, i]));
  }

  readNodes(next) {
    this.allocate(next());
    for (let node = 0, open = 0; node < this.size; node++) {
      this.frame[node] = next();
      this.end[node] = node + next();
      this.paths[node] = next();
      while (this.end[open] <= node) open = this.parent[open];
      this.parent[node] = open;
      open = node;
    }
  }

  countReach() {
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

  ownerNamed(name) {
    return this.owners[this.ownerIndexes.get(name)];
  }

  treeOf(owner) {
    return new OwnTree(this, this.leaves[this.ownerIndexes.get(owner.name)]);
  }

  ownersOf(node) {
    return this.owners.filter((_, owner) => this.holdsAny(node, this.leaves[owner]));
  }

  ownersOfAny(nodes) {
    const inside = new Uint8Array(this.size);
    for (const node of nodes) if (!inside[node]) inside.fill(1, node, this.end[node]);
    return this.owners.filter((_, owner) => this.leaves[owner].some((leaf) => inside[leaf]));
  }

  // By method, its node with the most paths, or 0 if nothing reaches it.
  widestNodes() {
    const widest = new Int32Array(this.methodCount);
    for (let node = 1; node < this.size; node++) {
      const known = widest[this.frame[node]];
      if (known === 0 || (known && this.paths[node] > this.paths[known])) widest[this.frame[node]] = node;
    }
    return widest;
  }
}
