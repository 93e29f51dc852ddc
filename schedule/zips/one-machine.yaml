# The settings of the zips in target/one-machine. Flow parameters override the paths.
inputs: /var/log/nginx/access.log*
data: /var/lib/footfall
schedule:
  command: /usr/local/bin/footfall
