\\ Counts as `relabel N --count` does, but tries every way to share out the cyclotomic factors.
\\ Use: echo 'print(pairs(72))' | gp -q bench/relabel_exhaustive.gp

is_die(p) = vecmin(Vec(p)) >= 0;

pairs(n) =
{
  my(factors = [polcyclo(d) | d <- divisors(n), d > 1], values = subst(factors, 'x, 1));
  my(target = vecprod(factors)^2, ordered = 0);
  if (n == 1, return(1));
  forvec(share = vector(#factors, i, [0, 2]),
    if (factorback(values, share) != n, next);
    my(die = factorback(factors, share));
    if (is_die(die) && is_die(target / die), ordered++));
  (ordered + 1) / 2;
}
