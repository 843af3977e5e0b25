package shop;

import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.runner.RunWith;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.test.annotation.DirtiesContext;
import org.springframework.test.context.ContextConfiguration;
import org.springframework.test.context.ContextHierarchy;
import org.springframework.test.context.TestExecutionListeners;
import org.springframework.test.context.junit.jupiter.SpringExtension;
import org.springframework.test.context.junit.jupiter.SpringJUnitConfig;
import org.springframework.test.context.junit4.SpringRunner;
import org.springframework.test.context.support.DependencyInjectionTestExecutionListener;
import org.springframework.test.context.support.DirtiesContextTestExecutionListener;
import org.springframework.test.context.testng.AbstractTestNGSpringContextTests;

@SuppressWarnings("deprecation")
public class Users {
    @SpringJUnitConfig(Cart.class)
    public static class First {
        @Autowired Cart cart;

        @Test
        public void a() {
            cart.use();
        }

        @Test
        public void b() {
            cart.use();
        }
    }

    @SpringJUnitConfig(Cart.class)
    public static class Outer {
        @Autowired Cart cart;

        @Nested
        class Inner {
            @Test
            public void a() {
                cart.use();
            }
        }
    }

    @ExtendWith(SpringExtension.class)
    @ContextHierarchy({@ContextConfiguration(classes = Cart.class), @ContextConfiguration(classes = Till.class)})
    public static class Child {
        @Autowired Till till;

        @Test
        public void a() {
            till.use();
        }
    }

    public static class Plain {
        @Test
        public void a() {}
    }

    /** With these listeners `c` never asks for the context that `b` started. */
    @SpringJUnitConfig(Till.class)
    @TestInstance(TestInstance.Lifecycle.PER_CLASS)
    @TestMethodOrder(MethodOrderer.MethodName.class)
    @TestExecutionListeners({
        DependencyInjectionTestExecutionListener.class,
        DirtiesContextTestExecutionListener.class
    })
    public static class Dirty {
        @Autowired Till till;

        @Test
        @DirtiesContext
        public void a() {
            till.use();
        }

        @Test
        public void b() {
            till.use();
        }

        @Test
        public void c() {
            till.use();
        }
    }

    @RunWith(SpringRunner.class)
    @ContextConfiguration(classes = Cart.class)
    public static class Four {
        @Autowired Cart cart;

        @org.junit.Test
        public void a() {
            cart.use();
        }
    }

    public static class FourAgain extends Four {}

    @ContextConfiguration(classes = Cart.class)
    public static class Ng extends AbstractTestNGSpringContextTests {
        @Autowired Cart cart;

        @org.testng.annotations.Test
        public void a() {
            cart.use();
        }
    }

    public static class NgAgain extends Ng {}
}
