// HC2 takes the covariates' mean as known. If the arms' slopes part, its own error moves the difference too.
// One unit with a wild covariate does both: it flattens its arm's slope, and drags that mean along.
import { at } from "../../common/at.js";
import { sum } from "../../stats/sum.js";

/** A share of the variance below this moves a 5% level by about one point at most, and the error stays HC2. */
const NEGLIGIBLE = 0.1;

interface ArmFit {
  slopes: number[];
  /** Of the arm's adjusted mean. */
  variance: number;
}

/**
 * What the arms' variances must be multiplied by. `varianceOfMean` gives that of the mean, over all arms' observations,
 * of a sum of the covariates with these slopes. The term is exact for two arms, and a bound for more.
 */
export function wideningFor(fits: ArmFit[], varianceOfMean: (slopes: number[]) => number): number {
  const usual = at(fits, 0).slopes.map(
    (_, column) => sum(fits.map(({ slopes }) => at(slopes, column))) / fits.length,
  );
  const own = fits.map(({ slopes }) =>
    varianceOfMean(slopes.map((slope, column) => slope - at(usual, column))),
  );
  const share = (fits.length * sum(own)) / sum(fits.map(({ variance }) => variance));
  return share > NEGLIGIBLE && Number.isFinite(share) ? 1 + share : 1;
}
