package shop;

import static org.junit.jupiter.api.Assertions.assertEquals;

import io.cucumber.java.en.Then;

public class Steps {
    @Then("{int} and {int} make {int}")
    public void make(int a, int b, int sum) {
        System.out.println("started steps#" + a + "+" + b);
        assertEquals(sum, Till.sum(a, b));
    }
}
