import pytest
from prometheus_client import CollectorRegistry, Histogram

from fusefuda import metrics


def test_timings_counted_in_bulk_equal_those_that_the_library_counts_one_by_one():
    def counts(histogram):
        return [each.value for each in histogram.collect()[0].samples if not each.name.endswith("_created")]

    one_by_one = Histogram("plain", "", registry=CollectorRegistry(), buckets=metrics._SECONDS)
    metrics.flush()
    before = counts(metrics.store_seconds)
    for seconds in (0.25, 0, 9, 2**-10, 0.25, 1, 2**-5):
        metrics.store_seconds.note(seconds)
        one_by_one.observe(seconds)
    metrics.flush()
    gained = [now - was for was, now in zip(before, counts(metrics.store_seconds), strict=True)]
    assert gained == pytest.approx(counts(one_by_one))
