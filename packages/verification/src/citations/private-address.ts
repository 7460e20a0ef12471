import { BlockList, isIP } from "node:net";

/** From IANA's registries of special-purpose addresses. */
const SPECIAL_V4 =
  "0.0.0.0/8 10.0.0.0/8 100.64.0.0/10 127.0.0.0/8 169.254.0.0/16 172.16.0.0/12 192.0.0.0/24 192.0.2.0/24 " +
  "192.88.99.0/24 192.168.0.0/16 198.18.0.0/15 198.51.100.0/24 203.0.113.0/24 224.0.0.0/3";
/** Tunnels and documentation. Nothing outside 2000::/3 is public, which leaves out every mapped form of IPv4. */
const SPECIAL_V6 = "::/3 4000::/2 8000::/1 2001::/23 2001:db8::/32 2002::/16 3fff::/20";

/** True also for what is no address at all. */
export function isPrivateAddress(address: string): boolean {
  const version = isIP(address);
  if (version === 0 || address.includes("%")) return true;
  const [ranges, family] = version === 4 ? ([SPECIAL_V4, "ipv4"] as const) : ([SPECIAL_V6, "ipv6"] as const);
  const special = new BlockList();
  for (const [network = "", bits] of ranges.split(" ").map((range) => range.split("/"))) {
    special.addSubnet(network, Number(bits), family);
  }
  return special.check(address, family);
}
