"""A regression in Stan."""

from collections.abc import Mapping

from elicitor_gui.exchange.code.regression.plan import RegressionPlan, limits
from elicitor_gui.exchange.code.terms import commas
from elicitor_gui.stats.regression.model import Predictor

_LIKELIHOODS = {
    "normal": "normal_lpdf($y | {eta}, {s})",
    "lognormal": "lognormal_lpdf($y | {eta} - square({s}) / 2, {s})",
    "binomial": "binomial_logit_lpmf($y | $n, {eta})",
    "poisson": "poisson_log_lpmf($y | log($n) + {eta})",
}
_DECLARATIONS = {
    "normal": ("vector[$N]", "vector<lower=0>[$N]"),
    "lognormal": ("vector<lower=0>[$N]", "vector<lower=0>[$N]"),
    "binomial": ("array[$N] int<lower=0>", "array[$N] int<lower=1>"),
    "poisson": ("array[$N] int<lower=0>", "vector<lower=0>[$N]"),
}

_ROUGHLY = """
// One expert's posterior for e, roughly: its centre, then the columns of a square root of its covariance.
matrix $roughly(matrix X, vector y, vector n, vector mu, matrix root) {
  int N = rows(X);
  matrix[N, $p] Z = X * root[1:$p, 1:$p];
  vector[N] expected = X * mu[1:$p];
  vector[N] start;
  for (i in 1:N) start[i] = $start_is;
  vector[N] eta = start;
  matrix[$q, $q + 1] found = append_col(rep_vector(0, $q), identity_matrix($q));
  if (N == 0) return found;
  for (repeats in 1:$steps) {
    real s = exp(mu[$q] + root[$q, $q] * found[$q, 1]);  ?sigma
    real s = 0;  ?!sigma
    vector[N] odds = exp(eta);  ?counted
    vector[N] w;
    vector[N] working;
    for (i in 1:N) {
      real noise = $noise_is;
      w[i] = 1 / (noise + s * s);
      working[i] = $working_is;
    }
    matrix[$p, $p] C = chol2inv(cholesky_decompose(add_diag(crossprod(diag_pre_multiply(sqrt(w), Z)), 1)));
    vector[$p] centre = C * (Z' * (w .* (working - expected)));
    vector[N] fitted = expected + Z * centre;
    eta += (fitted - eta) ./ sqrt(1 + square(fitted - eta));
    found[1:$p, 1:$p + 1] = append_col(centre, cholesky_decompose(C));
    real gain = 2 * square(root[$q, $q] * s) * sum(w);  ?sigma
    real ratio = (dot_product(w, square(working - fitted)) + $p - trace(C) + 0.01) / (N + 0.01);  ?sigma
    found[$q, 1] = gain * (found[$q, 1] + log(ratio) / 2 / root[$q, $q]) / (1 + gain);  ?sigma
    found[$q, $q + 1] = inv_sqrt(1 + 2 * square(root[$q, $q] * s * s) * dot_self(w));  ?sigma
  }
  return found;
}
"""
_BLOCKS = {
    "data": """
int<lower=0> $N;
$predictors
$n_type $n;  ?sized
$y_type $y;
""",
    "transformed data": """
matrix[$N, $p] $X;
for ($i in 1:$N) $X[$i] = [
  $columns
];
vector[$q] $mu = $mu_is;  ?!pool
matrix[$q, $q] $root = $root_is;  ?!pool
vector[$K] $weights = [$weights_are]';  ?pool
array[$K] vector[$q] $mu = {$mu_is};  ?pool
array[$K] matrix[$q, $q] $root = {$root_is};  ?pool
array[$K] matrix[$q, $q + 1] $rough;  ?pool
for ($k in 1:$K) $rough[$k] = $roughly($X, to_vector($y), to_vector($sizes), $mu[$k], $root[$k]);  ?pool
""",
    "parameters": """
vector[$q] $e;
vector[$N] $effects;  ?varying
real $z;  ?pool
""",
    "transformed parameters": """
vector[$q] $theta = $mu + $root * $e;  ?!pool
vector[$q] $theta;  ?pool
vector[$K] $logs;  ?pool
""",
    "model": """
$e ~ std_normal();  ?!pool
$effects ~ std_normal();  ?varying ?!pool
if ($N > 0) target += $likelihood;  ?!pool
$z ~ std_normal();  ?pool
target += log_sum_exp($logs);  ?pool
""",
}
_EACH = """
{
  array[$K] vector[$q] $each;
  for ($k in 1:$K) {
    vector[$q] $u = $rough[$k][:, 1] + $rough[$k][:, 2:] * $e;
    $each[$k] = $mu[$k] + $root[$k] * $u;
    $logs[$k] = log($weights[$k]) + sum(log(diagonal($rough[$k][:, 2:]))) - dot_self($u) / 2;
    if ($N > 0) {
      vector[$N] $eta = $X * $each[$k][1:$p];
      real $s = exp($each[$k][$q]);  ?sigma
      vector[$N] $shrink = inv_sqrt(1 + square($s) * to_vector($y));  ?varying
      vector[$N] $gap = log((to_vector($y) + 0.5) ./ $n) - $eta + square($s) / 2;  ?varying
      vector[$N] $own = (1 - square($shrink)) .* $gap / $s + $shrink .* $effects;  ?varying
      $eta += $s * $own - square($s) / 2;  ?varying
      $logs[$k] += sum(log($shrink)) - dot_self($own) / 2;  ?varying
      $logs[$k] += $likelihood;
    }
  }
  $theta = $each[rank_among(Phi($z), head(cumulative_sum(softmax($logs)), $K - 1))];
}
"""


def stan_blocks(plan: RegressionPlan, functions: Mapping[str, str]) -> dict[str, str]:
    """What goes in each block. The result is the vector `theta`."""
    flags, name = plan.flags, plan.likelihood.name
    eta, s = ("$eta", "$s") if flags["pool"] else ("$X * $theta[1:$p]", "exp($theta[$q])")
    eta += f" + {s} * $effects - square({s}) / 2" * (flags["varying"] and not flags["pool"])
    likelihood = _LIKELIHOODS[name].format(eta=eta, s=s if flags["sigma"] else "$n")
    columns = plan.columns(functions, lambda one: f"{plan.inputs[one.name]}[$i]")
    rows = [",\n  ".join(f"[{commas(row)}]" for row in root) for root in plan.root]
    slots = {
        "predictors": "\n".join(_declared(plan, one) for one in plan.model.predictors),
        **dict(zip(("y_type", "n_type"), _DECLARATIONS[name], strict=True)),
        "columns": ",\n  ".join(["1", *(column.text for column in columns)]),
        "weights_are": commas(plan.weights),
        "mu_is": ",\n  ".join(f"[{commas(mu)}]'" for mu in plan.mu),
        "root_is": ", ".join(f"[\n  {one}\n]" for one in rows),
        "sizes": "$n" if flags["sized"] else "$y",
        "likelihood": plan.filled(likelihood),
        **plan.steps(
            y="y[i]",
            n="n[i]",
            s="s",
            eta="eta[i]",
            odds="odds[i]",
            start="start[i]",
            noise="noise",
            log="log",
        ),
    }
    blocks = dict(_BLOCKS)
    if flags["pool"]:
        blocks["functions"] = _ROUGHLY
        blocks["transformed parameters"] += _EACH.lstrip()
    return {block: plan.filled(template, **slots) for block, template in blocks.items()}


def _declared(plan: RegressionPlan, predictor: Predictor) -> str:
    bounds = ", ".join(f"{side}={limit}" for side, limit in limits(predictor).items())
    kind = "vector{}[$N]" if predictor.numeric else "array[$N] int{}"
    return f"{kind.format(bounds and f'<{bounds}>')} {plan.inputs[predictor.name]};"
