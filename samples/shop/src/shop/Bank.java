package shop;

import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/** Stands for a remote service: each request takes a while. */
public final class Bank {
    private int balance;

    public void charge(int cents) {
        request(cents);
    }

    public void refund(int cents) {
        request(-cents);
    }

    public int balance() {
        return balance;
    }

    private void request(int cents) {
        LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(40));
        balance += cents;
    }
}
