"""A regression in JAGS."""

from collections.abc import Mapping

from elicitor_gui.exchange.code.regression.plan import RegressionPlan, limits
from elicitor_gui.exchange.code.terms import Term, commas
from elicitor_gui.stats.regression.model import Predictor

_LIKELIHOODS = {
    "normal": "dnorm($eta[$i], pow({s}, -2))",
    "lognormal": "dlnorm($eta[$i] - pow({s}, 2) / 2, pow({s}, -2))",
    "binomial": "dbin(ilogit($eta[$i]), $n[$i])",
    "poisson": "dpois($n[$i] * exp($eta[$i]))",
}

_ONE = """
$constants
for ($j in 1:$q) { $e[$j] ~ dnorm(0, 1) }
$theta <- $mu + $root %*% $e
for ($i in 1:$N) {
  $checks
  $X[$i, 1:$p] <- c($columns)
  $eta[$i] <- inprod($X[$i, ], $theta[1:$p])  ?!varying
  $eta[$i] ~ dnorm(inprod($X[$i, ], $theta[1:$p]) - pow($s, 2) / 2, pow($s, -2))  ?varying
  $y[$i] ~ $likelihood
}
$s <- exp($theta[$q])  ?sigma
"""
# JAGS has no Cholesky factor, so each of its columns comes from the inverse of what is left of the matrix.
_ROUGHLY = """
$weights <- c($weights_are)
$constants
for ($i in 1:$N) {
  $X[$i, 1:$p] <- c($columns)
  $seen[$i] <- $y[$i]
  $size[$i] <- $n[$i]  ?sized
  $none[$i] <- 0  ?varying
}
# Two rows that count for nothing keep these arrays whole when there are no data.
for ($i in ($N + 1):($N + 2)) {
  $X[$i, 1:$p] <- rep(0, $p)
  $seen[$i] <- 1
  $size[$i] <- 2  ?sized
}
for ($i in 1:($N + 2)) {
  $start[$i] <- $start_is
  $used[$i] <- $i <= $N
}
for ($j in 1:$q) { $zero[$j] <- 0 }
for ($j in 1:$p) { for ($a in 1:$p) {
  $unit[$j, $a] <- $j == $a
  for ($b in 1:$p) { $left[$j, $a, $b] <- $a >= $j && $b >= $j }
} }
# Each expert's posterior for e, roughly: its centre, and a square root of its covariance.
for ($k in 1:$K) {
  $Z[$k, 1:($N + 2), 1:$p] <- $X %*% $root[$k, 1:$p, 1:$p]
  $expected[$k, 1:($N + 2)] <- $X %*% $mu[$k, 1:$p]
  $at[$k, 1, 1:($N + 2)] <- $start
  $v[$k, 1] <- 0  ?sigma
  for ($t in 1:$steps) {
    $sd_now[$k, $t] <- exp($mu[$k, $q] + $root[$k, $q, $q] * $v[$k, $t])  ?sigma
    $sd_now[$k, $t] <- 0  ?!sigma
    $odds[$k, $t, 1:($N + 2)] <- pow(exp(1), $at[$k, $t, ])  ?counted
    $noise[$k, $t, 1:($N + 2)] <- $noise_is
    $working[$k, $t, 1:($N + 2)] <- $working_is
    $w[$k, $t, 1:($N + 2)] <- $used / ($noise[$k, $t, ] + pow($sd_now[$k, $t], 2))
    for ($j in 1:$p) { $A[$k, $t, $j, 1:$p] <- ($w[$k, $t, ] * $Z[$k, , $j]) %*% $Z[$k, , ] }
    $C[$k, $t, 1:$p, 1:$p] <- inverse(($A[$k, $t, , ] + t($A[$k, $t, , ])) / 2 + $unit)
    $c[$k, $t, 1:$p] <- $C[$k, $t, , ] %*%
      (($w[$k, $t, ] * ($working[$k, $t, ] - $expected[$k, ])) %*% $Z[$k, , ])
    $fitted[$k, $t, 1:($N + 2)] <- $expected[$k, ] + $Z[$k, , ] %*% $c[$k, $t, ]
    $at[$k, $t + 1, 1:($N + 2)] <- $at[$k, $t, ] +
      ($fitted[$k, $t, ] - $at[$k, $t, ]) * pow(1 + pow($fitted[$k, $t, ] - $at[$k, $t, ], 2), -0.5)
    $gain[$k, $t] <- 2 * pow($root[$k, $q, $q] * $sd_now[$k, $t], 2) * sum($w[$k, $t, ])  ?sigma
    $ratio[$k, $t] <- (inprod($w[$k, $t, ], pow($working[$k, $t, ] - $fitted[$k, $t, ], 2)) +  ?sigma
      $p - sum($C[$k, $t, , ] * $unit) + 0.01) / ($N + 0.01)  ?sigma
    $v[$k, $t + 1] <- ($v[$k, $t] + log($ratio[$k, $t]) / 2 / $root[$k, $q, $q]) *  ?sigma
      $gain[$k, $t] / (1 + $gain[$k, $t])  ?sigma
  }
  $centre[$k, 1:$p] <- $c[$k, $steps, ]
  for ($j in 1:$p) {
    $rest[$k, $j, 1:$p, 1:$p] <-
      inverse($left[$j, , ] * ($A[$k, $steps, , ] + t($A[$k, $steps, , ])) / 2 + $unit)
    $spread[$k, 1:$p, $j] <- $rest[$k, $j, , $j] / sqrt($rest[$k, $j, $j, $j])
    $spread[$k, $q, $j] <- 0  ?sigma
    $spread[$k, $j, $q] <- 0  ?sigma
  }
  $centre[$k, $q] <- $v[$k, $steps + 1]  ?sigma
  $spread[$k, $q, $q] <-  ?sigma
    pow(1 + 2 * sum(pow($root[$k, $q, $q] * pow($sd_now[$k, $steps], 2) * $w[$k, $steps, ], 2)), -0.5)  ?sigma
  for ($j in 1:$q) { $diagonal[$k, $j] <- $spread[$k, $j, $j] }
  $chances[$k] <- $weights[$k] * prod($diagonal[$k, ])
}
"""
_POOL = """
$pick ~ dcat($chances)
$u <- $centre[$pick, ] + $spread[$pick, , ] %*% $e
for ($j in 1:$q) {
  $e[$j] ~ dunif(-100, 100)
  $zero[$j] ~ dnorm($u[$j], 1)
}
$theta <- $mu[$pick, ] + $root[$pick, , ] %*% $u
$s <- exp($theta[$q])  ?sigma
for ($i in 1:$N) {
  $checks
  $eta[$i] <- inprod($X[$i, ], $theta[1:$p])  ?!varying
  $middle[$i] <- inprod($X[$i, ], $theta[1:$p]) - $s * $s / 2  ?varying
  $kept[$i] <- 1 / (1 + $s * $s * $seen[$i])  ?varying
  $effects[$i] ~ dunif(-100, 100)  ?varying
  $own[$i] <- (1 - $kept[$i]) * ($start[$i] - $middle[$i]) / $s + sqrt($kept[$i]) * $effects[$i]  ?varying
  $none[$i] ~ dnorm($own[$i] / sqrt($kept[$i]), $kept[$i])  ?varying
  $eta[$i] <- $middle[$i] + $s * $own[$i]  ?varying
  $y[$i] ~ $likelihood
}
"""


def jags_blocks(plan: RegressionPlan, functions: Mapping[str, str]) -> tuple[str, str]:
    """What goes in the data block, and in the model. The result is the vector `theta`."""
    pool, constants = plan.flags["pool"], []
    for k, (mu, root) in enumerate(zip(plan.mu, plan.root, strict=True), 1):
        expert, size = f"{k}, " * pool, len(mu)
        constants.append(f"$mu[{expert}1:{size}] <- c({commas(mu)})")
        constants += [f"$root[{expert}{j}, 1:{size}] <- c({commas(row)})" for j, row in enumerate(root, 1)]
    columns = plan.columns(functions, lambda one: f"{plan.inputs[one.name]}[$i]")
    now = {key: f"${name}[$k, $t, ]" for key, name in (("eta", "at"), ("odds", "odds"), ("noise", "noise"))}
    same = {"s": "$sd_now[$k, $t]", "start": "$start", "log": "log", **now}
    slots = {
        "constants": "\n".join(constants),
        "weights_are": commas(plan.weights),
        "columns": ",\n    ".join(["1", *(column.text for column in columns)]),
        "checks": "\n  ".join(filter(None, (_check(plan, one) for one in plan.model.predictors))),
        "likelihood": _LIKELIHOODS[plan.likelihood.name].format(s="$s" if plan.flags["sigma"] else "$n[$i]"),
        **plan.steps(y="$seen", n="$size", **same),
        "start_is": plan.steps(y="$seen[$i]", n="$size[$i]", **same)["start_is"],
    }
    data, model = (_ROUGHLY, _POOL) if pool else ("", _ONE)
    return plan.filled(data, **slots), plan.filled(model, **slots)


def _check(plan: RegressionPlan, predictor: Predictor) -> str:
    """A root of a negative number stops JAGS, with a message that names the node."""
    ends = list(limits(predictor).values())
    if len(ends) < 2:
        return ""
    x, check = (
        Term(f"{plan.inputs[predictor.name]}[$i]"),
        plan.named[f"{plan.fields[predictor.name]}_in_range"],
    )
    return f"{check}[$i] <- sqrt({(x - ends[0]) * (ends[1] - x)})"
