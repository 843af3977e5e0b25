package checks

import app.Calls
import app.Faults
import spock.lang.Specification

class CallsSpec extends Specification {
    def "counts down from #depth"() {
        expect:
        Calls.down(depth) == depth

        where:
        depth << [0, 1, 5]
    }

    def "calls back into a closure"() {
        when:
        Calls.around { Faults.relay() }

        then:
        thrown(IllegalStateException)
    }
}
