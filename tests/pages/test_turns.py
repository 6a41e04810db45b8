from concurrent.futures import ThreadPoolExecutor

import pytest

from pages.ui.analysis.turns import Queue


@pytest.fixture
def visitors():
    """Three functions, each of which makes its calls on a thread of its own."""
    with ThreadPoolExecutor(1) as a, ThreadPoolExecutor(1) as b, ThreadPoolExecutor(1) as c:
        yield [lambda *call, pool=pool: pool.submit(*call).result() for pool in (a, b, c)]


def test_jobs_are_served_in_the_order_of_their_coming(visitors):
    queue, (first, second, third) = Queue(longest=1e6), visitors
    assert [each(queue.wait, 0) for each in visitors] == [True, False, False]
    first(queue.leave)
    assert (third(queue.wait, 0), second(queue.wait, 0)) == (False, True)


def test_a_visitor_who_gives_up_waiting_holds_nobody_up(visitors):
    queue, (first, second, third) = Queue(longest=1e6), visitors
    for each in visitors:
        each(queue.wait, 0)
    second(queue.leave)
    assert not third(queue.wait, 0)
    first(queue.leave)
    assert third(queue.wait, 0)


def test_a_long_job_loses_its_turn(visitors):
    queue, (first, second, _third) = Queue(longest=-1), visitors
    assert first(queue.wait, 0) and second(queue.wait, 0)
    first(queue.leave)
