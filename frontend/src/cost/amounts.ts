/** Hours or seconds to one decimal, or to two while they are under one. */
export function formatAmount(amount: number): string {
  const digits = amount > 0 && amount < 1 ? 2 : 1;
  return amount.toLocaleString("en", {
    minimumFractionDigits: digits,
    maximumFractionDigits: digits,
  });
}
