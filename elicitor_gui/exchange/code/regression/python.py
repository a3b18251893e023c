"""A regression in PyMC or NumPyro."""

from collections.abc import Mapping
from typing import NamedTuple

from elicitor_gui.exchange.code.regression.plan import RegressionPlan, limits
from elicitor_gui.exchange.code.terms import commas
from elicitor_gui.stats.regression.model import Predictor


class Library(NamedTuple):
    """Templates for what the two libraries do differently."""

    arrays: str
    """The module of array functions."""
    log_sum_exp: str
    normals: str
    factor: str
    observe: str
    log_chances: str
    likelihoods: Mapping[str, tuple[str, str]]
    """A distribution's name, and its arguments."""


_NUMPY = {"log": "np.log({0})", "max": "np.maximum({0}, {1})", "min": "np.minimum({0}, {1})"}
_READ = '''
def $read(data):
    """The regression's columns, its outcomes, and their trials, exposures or known sds if it has any."""
    if data is None:
        return np.empty((0, $p)), np.empty(0), np.empty(0)
    y = np.asarray(data["y"], dtype=float)
    n = np.broadcast_to(np.asarray(data["$size"], dtype=float), y.shape)  ?sized
    n = np.ones_like(y)  ?!sized
    $predictors
    X = np.column_stack([
        $columns,
    ])
    if not (np.isfinite(X).all() and np.isfinite(y).all() and (n > 0).all()):
        raise ValueError("The data have a missing or impossible value.")
    return X, y, n
'''
_ROUGHLY = '''
def $roughly(X, y, n, mu, root):
    """One expert's posterior for e, roughly: its centre, and a square root of its covariance."""
    Z, expected = X @ root[:$p, :$p], X @ mu[:$p]
    centre, spread = np.zeros($q), np.eye($q)
    eta = start = $start_is
    for _ in range($steps):
        s = np.exp(mu[-1] + root[-1, -1] * centre[-1])  ?sigma
        s = 0  ?!sigma
        odds = np.exp(eta)  ?counted
        noise = $noise_is
        w, working = 1 / (noise + s * s), $working_is
        C = np.linalg.inv((Z.T * w) @ Z + np.eye($p))
        centre[:$p], spread[:$p, :$p] = C @ Z.T @ (w * (working - expected)), np.linalg.cholesky(C)
        fitted = expected + Z @ centre[:$p]
        eta = eta + (fitted - eta) / np.hypot(1, fitted - eta)
        gain = 2 * (root[-1, -1] * s) ** 2 * w.sum()  ?sigma
        ratio = (w @ (working - fitted) ** 2 + $p - np.trace(C) + 0.01) / (len(y) + 0.01)  ?sigma
        centre[-1] = gain * (centre[-1] + np.log(ratio) / 2 / root[-1, -1]) / (1 + gain)  ?sigma
        spread[-1, -1] = (1 + 2 * (root[-1, -1] * s * s) ** 2 * (w @ w)) ** -0.5  ?sigma
    return centre, spread
'''
_ONE = """
$X, $y, $n = $read($data)
$mu = np.array($mu_is)
$root = np.array($root_is)
$e = $e_is
$theta = $mu + ($root * $e).sum(-1)
if len($y):
    $eta = $xp.dot($X, $theta[:$p])
    $s = $xp.exp($theta[-1])  ?sigma
    $eta += $s * $effects_are - $s**2 / 2  ?varying
    $observe
"""
_POOL = """
$X, $y, $n = $read($data)
$weights = np.array([$weights_are])
$mu = np.array([$mu_is])
$root = np.array([$root_is])
$rough = [$roughly($X, $y, $n, *one) for one in zip($mu, $root)]
$centre, $spread = (np.array(one) for one in zip(*$rough))
$e = $e_is
$u = $centre + ($spread * $e).sum(-1)
$each = $mu + ($root * $u[:, None]).sum(-1)
$logs = np.log($weights) + np.linalg.slogdet($spread)[1] + ($e**2 - $u**2).sum(-1) / 2
if len($y):
    $eta = $xp.dot($each[:, :$p], $X.T)
    $s = $xp.exp($each[:, -1:])  ?sigma
    $effects = $effects_are  ?varying
    $shrink = (1 + $s**2 * $y) ** -0.5  ?varying
    $own = (1 - $shrink**2) * (np.log(($y + 0.5) / $n) - $eta + $s**2 / 2) / $s + $shrink * $effects  ?varying
    $eta += $s * $own - $s**2 / 2  ?varying
    $logs += ($xp.log($shrink) + ($effects**2 - $own**2) / 2).sum(-1)  ?varying
    $logs += $log_chances.sum(-1)
    $factor
$edges = $xp.cumsum($xp.exp($logs - $total))[:-1]
$theta = $each[($edges < $point).sum()]
"""


def python_parts(plan: RegressionPlan, library: Library, point: str) -> tuple[list[str], str]:
    """Functions, and the lines of the model, whose result is the vector `theta`. `point` picks an expert."""
    values = {one.name: f"x{number}" for number, one in enumerate(plan.model.predictors, 1)}
    columns = plan.columns(_NUMPY, lambda one: values[one.name])
    family, arguments = library.likelihoods[plan.likelihood.name]
    outcome = {"family": family, "arguments": arguments.format(s="$s" if plan.flags["sigma"] else "$n")}
    total = library.log_sum_exp.format("$logs")
    rows = [",\n    ".join(f"[{commas(row)}]" for row in root) for root in plan.root]
    slots = {
        "xp": library.arrays,
        "size": plan.likelihood.size,
        "predictors": "\n    ".join(_read(plan, one, values[one.name]) for one in plan.model.predictors),
        "columns": ",\n        ".join(["np.ones_like(y)", *(column.text for column in columns)]),
        "weights_are": commas(plan.weights),
        "mu_is": ",\n    ".join(f"[{commas(mu)}]" for mu in plan.mu),
        "root_is": ", ".join(f"[\n    {one},\n]" for one in rows),
        "e_is": library.normals.format("$e", plan.mu.shape[1]),
        "effects_are": library.normals.format("$effects", "len($y)"),
        "observe": library.observe.format(**outcome),
        "log_chances": library.log_chances.format(**outcome),
        "factor": library.factor.format("$likelihood", total),
        "total": total,
        "point": point,
        **plan.steps(y="y", n="n", s="s", eta="eta", odds="odds", start="start", noise="noise", log="np.log"),
    }
    functions, model = ([_READ, _ROUGHLY], _POOL) if plan.flags["pool"] else ([_READ], _ONE)
    return [plan.filled(one, **slots) for one in functions], plan.filled(model, **slots)


def _read(plan: RegressionPlan, predictor: Predictor, variable: str) -> str:
    field = plan.fields[predictor.name]
    if not predictor.numeric:
        levels = repr(list(predictor.levels)).replace("$", "$$")
        level = 'one.strip() if isinstance(one, str) else str(one).removesuffix(".0")'
        return f'{variable} = np.array([{levels}.index({level}) + 1 for one in data["{field}"]])'
    line, ends = f'{variable} = np.asarray(data["{field}"], dtype=float)', list(limits(predictor).values())
    if len(ends) < 2:
        return line
    return (
        f"{line}\n    if (({variable} < {ends[0]}) | ({variable} > {ends[1]})).any():\n"
        f'        raise ValueError("{field} must lie between the end knots, {ends[0]} and {ends[1]}.")'
    )
