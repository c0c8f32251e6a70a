name: hollow
version: 1.0.0
title: Borrowed Sun
language: en
