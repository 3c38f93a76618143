# A shared server behind Caddy, which gets and renews the certificate. See docs/hosting/shared.md.
services:
  cryptogames:
    build: .
    restart: unless-stopped
    environment:
      CRYPTOGAMES_PUBLIC_URL: https://${DOMAIN:?Put DOMAIN=your.host.name in a file called .env}
      CRYPTOGAMES_PROXY: 172.30.88.2
    volumes:
      - data:/data
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]

  caddy:
    image: caddy:2
    restart: unless-stopped
    environment:
      DOMAIN: ${DOMAIN}
    ports: ["80:80", "443:443"]
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data
    networks:
      default:
        ipv4_address: 172.30.88.2

networks:
  default:
    ipam:
      config:
        - subnet: 172.30.88.0/24
          ip_range: 172.30.88.128/25

volumes:
  data:
  certificates:
