import { Button, buttonClass } from "../components/Button";

interface DownloadLinkProps {
  href: string;
  variant?: "primary";
  disabled: boolean;
  children: string;
}

export function DownloadLink({ href, variant, disabled, children }: DownloadLinkProps) {
  return (
    <div>
      {disabled ? (
        <Button variant={variant} disabled>
          {children}
        </Button>
      ) : (
        <a download className={buttonClass({ variant })} href={href}>
          {children}
        </a>
      )}
    </div>
  );
}
