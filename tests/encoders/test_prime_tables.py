from solekey.encoders.arithmetic.lowering.primes import prime_flags, primes_up_to


def test_the_tables_agree_with_trial_division_at_every_limit():
    primes = [n for n in range(2, 130) if all(n % divisor for divisor in range(2, n))]
    for limit in range(130):
        assert prime_flags(limit).tolist() == [n in primes for n in range(limit)]
        assert primes_up_to(limit) == [prime for prime in primes if prime <= limit]
