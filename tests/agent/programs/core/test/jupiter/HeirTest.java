package jupiter;

class HeirTest extends Contract {}
