package shop;

public class Cart {
    public Cart() throws InterruptedException {
        Thread.sleep(300);
    }

    public void use() {}
}
