package shop;

public class Till {
    public Till() throws InterruptedException {
        Thread.sleep(300);
    }

    public void use() {}
}
