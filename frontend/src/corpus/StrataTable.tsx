import type { Api } from "../api/types";
import { numeric, Table } from "../components/Table";
import { formatCount, formatShare } from "../text/numbers";

const COLUMNS = ["Stratum", numeric("Documents"), numeric("Drawn"), numeric("Share")];

export function StrataTable({ strata }: { strata: Api["SampleStratum"][] }) {
  const largestFirst = [...strata].sort((a, b) => b.documents - a.documents);
  return (
    <div className="strata" role="group" aria-label="Allocation" tabIndex={0}>
      <Table label="Strata" columns={COLUMNS}>
        {largestFirst.map(({ value, documents, drawn }) => (
          <tr key={value ?? ""}>
            <th scope="row">
              {value === null ? <i className="muted">Without this field</i> : <bdi>{value}</bdi>}
            </th>
            <td className="number">{formatCount(documents)}</td>
            <td className="number">{formatCount(drawn)}</td>
            <td className="number muted">{formatShare(drawn / documents)}</td>
          </tr>
        ))}
      </Table>
    </div>
  );
}
