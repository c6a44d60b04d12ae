package org.slotwise.bench.workload;

import java.io.IOException;
import java.io.InputStream;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import org.slotwise.bench.input.InputException;
import org.slotwise.bench.input.Numbers;
import org.slotwise.bench.input.Source;
import org.slotwise.job.Kind;
import org.slotwise.job.Preemption;

/** Reads Haizea's lease workload format (https://github.com/borjasotomayor/haizea). Ticks are seconds, units nodes. */
final class LwfReader {
    private static final long ABSENT = -1;

    private final Source source;
    private final XmlCursor xml;
    private final WorkloadBuilder workload;
    private final Map<String, Long> amountOnANode = new HashMap<>();
    private long requests;

    /** What the elements of one request have said so far. */
    private static final class Request {
        String id = "";
        String user = "";
        boolean preemptible;
        boolean now;
        long nodes = ABSENT;
        long exact = ABSENT;
        long duration = ABSENT;
        long realDuration = ABSENT;
        long deadline = ABSENT;
    }

    private LwfReader(Source source, XmlCursor xml, WorkloadBuilder workload) {
        this.source = source;
        this.xml = xml;
        this.workload = workload;
    }

    static void read(Source source, WorkloadBuilder workload) {
        workload.refusePartition("LWF");
        try (InputStream bytes = source.open()) {
            new LwfReader(source, new XmlCursor(source, bytes), workload).readDocument();
        } catch (IOException e) {
            throw source.unreadable(e);
        }
    }

    private void readDocument() {
        while (xml.nextChild(0)) {
            if (!xml.name().equals("lease-workload")) {
                throw xml.error("the root element is " + InputException.quote(xml.name()) + ", not 'lease-workload'");
            }
            for (int root = xml.depth(); xml.nextChild(root); ) {
                switch (xml.name()) {
                    case "site" -> readSite();
                    case "lease-requests" -> readRequests();
                    default -> expect("description");
                }
            }
        }
    }

    private void readSite() {
        for (int site = xml.depth(); xml.nextChild(site); ) {
            if (xml.name().equals("nodes")) {
                workload.capacity(xml.line(), readNodes());
            }
        }
    }

    private void readRequests() {
        for (int list = xml.depth(); xml.nextChild(list); ) {
            expect("lease-request");
            readRequest();
        }
    }

    private void readRequest() {
        long line = xml.line();
        long arrival = xml.number("arrival", Times::haizeaDuration);
        Request request = new Request();
        requests++;
        for (int parent = xml.depth(); xml.nextChild(parent); ) {
            if (xml.name().equals("lease")) {
                readLease(request);
            } else {
                expect("realduration");
                request.realDuration = time(request.realDuration);
            }
        }
        if (request.nodes < 1 || request.duration < 1) {
            throw source.error(line, "a request needs a <lease> with at least one node and a <duration> above zero");
        }
        workload.addUnique(line, job(request, arrival));
    }

    private void readLease(Request request) {
        request.id = xml.attribute("id").isEmpty() ? "lease-" + requests : xml.attribute("id");
        request.user = xml.attribute("user");
        request.preemptible = switch (xml.attribute("preemptible").toLowerCase(Locale.ROOT)) {
            case "true", "yes" -> true;
            case "false", "no", "" -> false;
            default ->
                throw xml.error("preemptible " + InputException.quote(xml.attribute("preemptible"))
                        + " is neither true nor false");
        };
        for (int lease = xml.depth(); xml.nextChild(lease); ) {
            switch (xml.name()) {
                case "nodes" -> {
                    refuseRepeat(request.nodes != ABSENT);
                    request.nodes = readNodes();
                }
                case "start" -> readStart(request);
                case "duration" -> request.duration = time(request.duration);
                case "deadline" -> request.deadline = time(request.deadline);
                case "extra" -> {}
                default -> expect("software");
            }
        }
    }

    private void readStart(Request request) {
        for (int start = xml.depth(); xml.nextChild(start); ) {
            refuseRepeat(request.now || request.exact != ABSENT);
            if (xml.name().equals("now")) {
                request.now = true;
            } else {
                expect("exact");
                request.exact = time(ABSENT);
            }
        }
    }

    private long readNodes() {
        long nodes = 0;
        for (int list = xml.depth(); xml.nextChild(list); ) {
            expect("node-set");
            long count = xml.number("numnodes", Numbers::whole);
            if (count < 0 || count > Integer.MAX_VALUE) {
                throw xml.error("numnodes must be from 0 to " + Integer.MAX_VALUE + ", not " + count);
            }
            nodes += count;
            for (int set = xml.depth(); xml.nextChild(set); ) {
                compareResource();
            }
        }
        return nodes;
    }

    /** Haizea can put several small lease nodes on one node of the site; here nodes are all alike. */
    private void compareResource() {
        long amount = xml.attribute("amount").isEmpty() ? ABSENT : xml.number("amount", Numbers::whole);
        Long usual = amountOnANode.putIfAbsent(xml.attribute("type"), amount);
        if (usual != null && usual != amount) {
            workload.warn(xml.line(), "nodes differ in their resources; each is still counted as one whole unit");
        }
    }

    private Job job(Request request, long arrival) {
        long run = request.realDuration == ABSENT ? request.duration : Math.min(request.realDuration, request.duration);
        Job.Builder job = workload.job(request.id, arrival, request.nodes, request.duration, run)
                .user(workload.user(request.user));
        if (request.now) {
            return job.kind(Kind.IMMEDIATE).build();
        }
        if (request.exact != ABSENT && request.deadline == ABSENT) {
            return job.kind(Kind.RESERVATION).earliest(request.exact).build();
        }
        if (request.exact != ABSENT) {
            job.kind(Kind.DEADLINE).earliest(request.exact);
        }
        return job.deadline(request.deadline == ABSENT ? Job.NO_DEADLINE : request.deadline)
                .preemption(request.preemptible ? Preemption.SUSPENDABLE : Preemption.NONE)
                .build();
    }

    private long time(long before) {
        refuseRepeat(before != ABSENT);
        return xml.number("time", Times::haizeaDuration);
    }

    private void refuseRepeat(boolean alreadyGiven) {
        if (alreadyGiven) {
            throw xml.error("<" + xml.name() + "> contradicts or repeats an earlier element of this request");
        }
    }

    /** A misspelt element must not pass: without its {@code deadline} a lease is a reservation. */
    private void expect(String name) {
        if (!xml.name().equals(name)) {
            throw xml.error("the element " + InputException.quote(xml.name()) + " does not belong here");
        }
    }
}
