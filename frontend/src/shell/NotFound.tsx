import { Link } from "wouter";

import { buttonClass } from "../components/Button";
import { Empty } from "../components/Empty";

export function NotFound({
  children = "There is nothing at this address.",
}: {
  children?: string;
}) {
  return (
    <>
      <h1 className="visually-hidden">Not found</h1>
      <Empty
        title="This page is not available"
        action={
          <Link href="/" className={buttonClass()}>
            Go to your projects
          </Link>
        }
      >
        {children}
      </Empty>
    </>
  );
}
