package edge;

public class Environment {
    @org.junit.Test
    public void shows() {
        System.out.println("a child sees [" + new ProcessBuilder().environment().get("JAVA_TOOL_OPTIONS") + "]");
    }
}
