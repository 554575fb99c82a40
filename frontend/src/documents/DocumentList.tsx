import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { Link, useSearchParams } from "wouter";

import { projectKey } from "../api/cache";
import { api, inProject, unwrap } from "../api/client";
import type { Project } from "../api/types";
import { Button } from "../components/Button";
import { Card } from "../components/Card";
import { Loaded } from "../components/Loaded";
import { numeric, Table } from "../components/Table";
import { projectPath } from "../projects/addresses";
import { counted, formatCount } from "../text/numbers";

const PAGE_SIZE = 25;

export function DocumentList({ project: { id: projectId, counts } }: { project: Project }) {
  const [search, setSearch] = useSearchParams();
  const pages = Math.ceil(counts.documents / PAGE_SIZE);
  const page = Math.min(pages, Math.max(1, Number.parseInt(search.get("page") ?? "") || 1));
  const query = useQuery({
    queryKey: projectKey(projectId, "documents", page),
    queryFn: () =>
      unwrap(
        api.GET("/api/projects/{project_id}/documents", {
          params: {
            ...inProject(projectId).params,
            query: { offset: (page - 1) * PAGE_SIZE, limit: PAGE_SIZE },
          },
        }),
      ),
    placeholderData: keepPreviousData,
  });

  const turn = (name: string, to: number, blocked: boolean) => (
    <Button
      compact
      busy={blocked}
      onClick={() => setSearch({ page: String(to) }, { replace: true })}
    >
      {name}
    </Button>
  );
  const pager = pages > 1 && (
    <nav className="row" aria-label="Pages">
      <span className="muted small" role="status">
        Page {formatCount(page)} of {formatCount(pages)}
      </span>
      {turn("First", 1, page === 1)}
      {turn("Previous", page - 1, page === 1)}
      {turn("Next", page + 1, page === pages)}
      {turn("Last", pages, page === pages)}
    </nav>
  );
  return (
    <Card
      title={`${counted(counts.documents, "document")}, ${counted(counts.units, "unit")}`}
      actions={pager}
    >
      <Loaded query={query}>
        {({ documents }) => (
          <Table label="Documents" columns={["Name", "Begins with", numeric("Units")]}>
            {documents.map(({ id, name, opening, unit_count }) => (
              <tr key={id}>
                <th scope="row" className="document-name truncated">
                  <Link href={projectPath(projectId, `documents/${id}?page=${page}`)} dir="auto">
                    {name || `Document ${id}`}
                  </Link>
                </th>
                <td className="document-opening truncated muted" dir="auto">
                  {opening}
                </td>
                <td className="number">{formatCount(unit_count)}</td>
              </tr>
            ))}
          </Table>
        )}
      </Loaded>
    </Card>
  );
}
